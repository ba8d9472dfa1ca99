// Photo files as the core wants them. Every failure is an Error that names the file and the cause.
// Any thread may call these; libvips and babl are started on first use.
#pragma once

#include <filesystem>
#include <vector>

#include "core/image/image.h"

namespace quatlight {

// Decodes the whole file. Its pixels are upright and in the working format (common/colour.h), and
// the source owns them.
PixelSource load_photo(const std::filesystem::path& path);

// The same as sRGB-encoded floats, without alpha.
Image load_image(const std::filesystem::path& path);

// The same in linear light and unclipped, for Radiance .hdr and OpenEXR scenes.
Image load_radiance(const std::filesystem::path& path);

// The photos directly in a folder, sorted by name.
std::vector<std::filesystem::path> photos_in(const std::filesystem::path& folder);

}  // namespace quatlight
