#include "plugin/files/folder.h"

#include <algorithm>

#include "plugin/common/message.h"
#include "plugin/files/formats.h"

namespace quatlight {
namespace fs = std::filesystem;

FolderListing list_folder(const fs::path& folder) {
  std::error_code error;
  const fs::directory_iterator reader(folder, error);
  if (error) fail_on(folder, g_strerror(error.value()));
  std::vector<fs::directory_entry> entries(begin(reader), end(reader));
  std::ranges::sort(entries);

  FolderListing listing;
  for (const fs::directory_entry& entry : entries) {
    const fs::path& path = entry.path();
    if (path.filename().native().starts_with('.')) continue;
    if (!entry.is_directory(error)) {
      (looks_like_photo(path) ? listing.photos : listing.other_files).push_back(path);
    } else if (!entry.is_symlink(error)) {
      listing.folders.push_back(path);
    }
  }
  return listing;
}

std::string caseless(const fs::path& name) {
  g_autofree char* composed = g_utf8_normalize(name.c_str(), -1, G_NORMALIZE_NFC);
  if (composed == nullptr) return name.string();
  g_autofree char* folded = g_utf8_casefold(composed, -1);
  return folded;
}

}  // namespace quatlight
