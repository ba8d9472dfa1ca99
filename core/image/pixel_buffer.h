// Memory for pixels in a host's format, reused from one tile to the next.
#pragma once

#include <vector>

#include "core/image/pixels.h"

namespace quatlight {

class PixelBuffer {
 public:
  // The view lasts until the next call. Its pixels are unspecified.
  Pixels view(PixelFormat format, const Rect& area) {
    const ptrdiff_t row_bytes = ptrdiff_t{area.width} * format.pixel_bytes();
    words_.resize(std::max<size_t>(words_.size(), row_bytes * area.height / sizeof(float) + 1));
    return {words_.data(), row_bytes, format, area};
  }

  Pixels read(const PixelSource& source, const Rect& area) {
    const Pixels pixels = view(source.format, area);
    source.read(pixels);
    return pixels;
  }

 private:
  std::vector<float> words_;  // floats, for their alignment
};

}  // namespace quatlight
