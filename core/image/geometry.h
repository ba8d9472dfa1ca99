// Sizes and rectangles, in pixels. A photo's top left corner is (0, 0).
#pragma once

#include <algorithm>
#include <cstdint>

namespace quatlight {

struct Size {
  int width = 0;
  int height = 0;

  int64_t area() const { return int64_t{width} * height; }
  bool operator==(const Size&) const = default;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  static Rect of(Size size) { return {0, 0, size.width, size.height}; }

  Size size() const { return {width, height}; }
  int right() const { return x + width; }
  int bottom() const { return y + height; }
  bool empty() const { return width <= 0 || height <= 0; }
  Rect grown(int by) const { return {x - by, y - by, width + 2 * by, height + 2 * by}; }
  Rect intersection(const Rect& other) const {
    const int left = std::max(x, other.x);
    const int top = std::max(y, other.y);
    return {left, top, std::max(0, std::min(right(), other.right()) - left),
            std::max(0, std::min(bottom(), other.bottom()) - top)};
  }
  bool operator==(const Rect&) const = default;
};

}  // namespace quatlight
