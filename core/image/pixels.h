// Pixels as hosts hold them: interleaved RGB or RGBA with straight alpha, always in sRGB's
// primaries and curve. Floats may lie outside 0 to 1, which is how wider gamuts pass through.
#pragma once

#include <cstddef>
#include <functional>

#include "core/image/geometry.h"

namespace quatlight {

enum class SampleType { u8, u16, f32 };

struct PixelFormat {
  SampleType type = SampleType::f32;
  bool has_alpha = true;

  int channels() const { return has_alpha ? 4 : 3; }
  int pixel_bytes() const { return channels() << static_cast<int>(type); }
  bool operator==(const PixelFormat&) const = default;
};

// A borrowed view of the part `area` of a photo.
struct Pixels {
  void* data = nullptr;  // the pixel at (area.x, area.y)
  ptrdiff_t row_bytes = 0;
  PixelFormat format;
  Rect area;

  std::byte* at(int x, int y) const {
    return static_cast<std::byte*>(data) + (y - area.y) * row_bytes +
           ptrdiff_t{x - area.x} * format.pixel_bytes();
  }
};

// A photo that can be read piece by piece, from several threads at once.
struct PixelSource {
  Size size;
  PixelFormat format;
  // Fills the view, which has this format and lies inside the photo.
  std::function<void(const Pixels& into)> read;
};

}  // namespace quatlight
