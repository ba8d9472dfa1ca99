#include "plugin/files/tiff_exif.h"

#include <gexiv2/gexiv2.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <mutex>
#include <span>

#include "plugin/common/message.h"
#include "plugin/files/vips_image.h"

namespace quatlight {
namespace fs = std::filesystem;
namespace {

// The other tags describe how the source stores its pixels, or hold offsets into it.
bool describes_shot(std::string_view tag) {
  constexpr std::array kWanted = {
      "Exif.Photo.",       "Exif.GPSInfo.",        "Exif.Image.Make",
      "Exif.Image.Model",  "Exif.Image.DateTime",  "Exif.Image.ImageDescription",
      "Exif.Image.Artist", "Exif.Image.Copyright", "Exif.Image.Rating"};
  return tag != "Exif.Photo.MakerNote" && tag != "Exif.Photo.InteroperabilityTag" &&
         std::ranges::any_of(kWanted, [&](const char* start) { return tag.starts_with(start); });
}

// Null if Exiv2 does not know the format. It would take a relative name such as "http:" for a URL.
Owned<GExiv2Metadata> open_metadata(const fs::path& path) {
  Owned<GExiv2Metadata> metadata(gexiv2_metadata_new());
  if (gexiv2_metadata_open_path(metadata.get(), fs::absolute(path).c_str(), nullptr) == 0)
    return {};
  return metadata;
}

}  // namespace

void copy_exif(const fs::path& source, const AtomicFile& file) {
  // Exiv2's XMP parser is not safe on several threads.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  gexiv2_log_set_level(GEXIV2_LOG_LEVEL_MUTE);
  const Owned<GExiv2Metadata> from = open_metadata(source);
  if (!from) return;
  g_auto(GStrv) tags = gexiv2_metadata_get_exif_tags(from.get());
  char** const end = tags + g_strv_length(tags);
  if (std::none_of(tags, end, describes_shot)) return;

  const Owned<GExiv2Metadata> to = open_metadata(file.draft_path());
  if (!to || gexiv2_metadata_get_supports_exif(to.get()) == 0) return;
  for (const char* tag : std::span(tags, end)) {
    if (!describes_shot(tag)) continue;
    g_autoptr(GError) odd_tag = nullptr;
    g_autofree char* value = gexiv2_metadata_try_get_tag_string(from.get(), tag, &odd_tag);
    if (value != nullptr) gexiv2_metadata_try_set_tag_string(to.get(), tag, value, &odd_tag);
  }
  g_autoptr(GError) error = nullptr;
  if (gexiv2_metadata_save_file(to.get(), fs::absolute(file.draft_path()).c_str(), &error) == 0) {
    fail_to_write(file.path(), shown(error->message));
  }
  // Exiv2 overlooks a failure of its last write. If the disk filled, one more byte fails too.
  const off_t size = lseek(file.descriptor(), 0, SEEK_END);
  if (write(file.descriptor(), "", 1) != 1 || ftruncate(file.descriptor(), size) != 0) {
    fail_to_write(file.path(), g_strerror(errno));
  }
}

}  // namespace quatlight
