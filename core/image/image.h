// A small RGB picture held whole, as three planes of floats. Training and metrics work on these;
// large photos stay with the host (pixels.h).
#pragma once

#include <vector>

#include "core/image/pixels.h"

namespace quatlight {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<float> samples;  // [channel][y][x]

  Image() = default;
  explicit Image(Size size, float value = 0)
      : width(size.width), height(size.height), samples(3 * size.area(), value) {}

  Size size() const { return {width, height}; }
  float* row(int channel, int y) { return &samples[(ptrdiff_t{channel} * height + y) * width]; }
  const float* row(int channel, int y) const {
    return &samples[(ptrdiff_t{channel} * height + y) * width];
  }
  float& at(int channel, int x, int y) { return row(channel, y)[x]; }
  float at(int channel, int x, int y) const { return row(channel, y)[x]; }
  float mean() const;
};

// To the range 0 to 1.
Image clipped(Image image);

Image crop(const Image& image, const Rect& area);

// Averages over areas when reducing, and interpolates linearly when enlarging.
Image resize(const Image& image, Size size);

Image transposed(const Image& image);

// Alpha is dropped, and what is not a number becomes 0.
Image read_image(const PixelSource& source, const Rect& area);
// The same from memory, into the image at (x, y).
void paste(const Pixels& pixels, int x, int y, Image& image);

// Float RGB. It borrows the image.
PixelSource source_of(const Image& image);

}  // namespace quatlight
