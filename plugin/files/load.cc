#include "plugin/files/load.h"

#include "plugin/files/folder.h"
#include "plugin/files/photo.h"

namespace quatlight {
namespace fs = std::filesystem;

PixelSource load_photo(const fs::path& path) { return read_photo(path).source(); }

Image load_image(const fs::path& path) {
  const PixelSource photo = load_photo(path);
  return read_image(photo, Rect::of(photo.size));
}

Image load_radiance(const fs::path& path) {
  const Photo photo = read_photo(path);
  const Encoding light = {false, false, SampleType::f32, babl_space("scRGB")};
  const StoredRows rows(photo.layout, photo.pixels.get(), 0);
  const Convert convert = light.from(photo.encoding);
  const PixelSource linear = {photo.layout.upright_size(),
                              {light.type, light.alpha},
                              [&](const Pixels& into) { rows.read(into, convert); }};
  return read_image(linear, Rect::of(linear.size));
}

std::vector<fs::path> photos_in(const fs::path& folder) { return list_folder(folder).photos; }

}  // namespace quatlight
