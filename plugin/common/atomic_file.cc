#include "plugin/common/atomic_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <utility>

#include "plugin/common/message.h"

namespace quatlight {
namespace fs = std::filesystem;
namespace {

// A digest, since the name itself may be as long as a name can be.
fs::path draft_for(const fs::path& path) {
  g_autofree char* digest =
      g_compute_checksum_for_string(G_CHECKSUM_SHA256, path.filename().c_str(), -1);
  return path.parent_path() / (".quatlight-" + std::string(digest, 16) + ".part");
}

bool is_taken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

// The lock dies with its process. Its last holder may have renamed the file after we opened it.
bool lock_draft(int descriptor, const fs::path& draft) {
  if (flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  struct stat opened {};
  struct stat named {};
  return fstat(descriptor, &opened) == 0 && stat(draft.c_str(), &named) == 0 &&
         opened.st_ino == named.st_ino;
}

}  // namespace

AtomicFile::AtomicFile(fs::path path, Overwrite overwrite)
    : path_(std::move(path)), draft_(draft_for(path_)), overwrite_(overwrite) {
  std::error_code ignored;
  if (is_taken(path_)) {
    if (overwrite_ == Overwrite::no) fail_with(EEXIST);
    if (fs::is_directory(path_, ignored)) fail_with(EISDIR);
    if (fs::is_other(path_, ignored)) fail_on(path_, _("is not an ordinary file"));
  }
  descriptor_ = open(draft_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail_with(errno);
  if (!lock_draft(descriptor_, draft_)) {
    close(descriptor_);
    fail_on(path_, _("is being written by another run"));
  }
  fs::resize_file(draft_, 0, ignored);
  // A private file stays private when it is replaced.
  if (const fs::file_status old = fs::status(path_, ignored); fs::exists(old)) {
    fs::permissions(draft_, old.permissions() | fs::perms::owner_write, ignored);
  }
}

AtomicFile::~AtomicFile() {
  if (!committed_) unlink(draft_.c_str());
  close(descriptor_);
}

void AtomicFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_with(errno);
    if (written > 0) bytes.remove_prefix(written);
  }
}

void AtomicFile::commit() {
  // Without this, a power cut could leave an empty file that the next run takes for a result.
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail_with(errno);
  if (overwrite_ == Overwrite::no && is_taken(path_)) fail_with(EEXIST);
  if (std::rename(draft_.c_str(), path_.c_str()) != 0) fail_with(errno);
  committed_ = true;
}

void AtomicFile::fail_with(int error_number) const {
  if (error_number == EEXIST) throw AlreadyExists(message(_("{}: exists already"), shown(path_)));
  fail_to_write(path_, g_strerror(error_number));
}

void fail_to_write(const fs::path& path, const std::string& cause) {
  fail_on(path, message(_("cannot be written: {}"), cause));
}

void make_folder(const fs::path& folder) {
  if (g_mkdir_with_parents(folder.c_str(), 0777) != 0 || access(folder.c_str(), W_OK) != 0) {
    fail_to_write(folder, g_strerror(errno));
  }
}

}  // namespace quatlight
