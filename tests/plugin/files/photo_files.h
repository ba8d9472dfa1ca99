// Small generated photo files.
#pragma once

#include <cmath>
#include <filesystem>
#include <vector>

#include "core/image/geometry.h"
#include "plugin/files/vips_image.h"

namespace quatlight {

// Waves of colour that peak at `brightness`, of 255. The extension sets the format.
inline void write_photo(const std::filesystem::path& path, Size size = {48, 40},
                        double brightness = 50, int orientation = 1) {
  std::vector<uint8_t> samples;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      for (const double pitch : {0.11, 0.13, 0.17}) {
        const double wave = std::sin(pitch * x + 1e-3 * y * y) * std::cos(0.09 * y + 1e-3 * x * x);
        samples.push_back(static_cast<uint8_t>(brightness * (0.6 + 0.4 * wave)));
      }
    }
  }
  start_libraries();
  std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
  const Owned<VipsImage> image(vips_image_new_from_memory_copy(
      samples.data(), samples.size(), size.width, size.height, 3, VIPS_FORMAT_UCHAR));
  vips_image_set_int(image.get(), VIPS_META_ORIENTATION, orientation);
  if (vips_image_write_to_file(image.get(), path.c_str(), nullptr) != 0) throw_vips_error();
}

}  // namespace quatlight
