// The one rule by which every host's pixels reach the core, so that all hosts give the same result.
#pragma once

#include <babl/babl.h>

#include "core/image/pixels.h"

namespace quatlight {

// One layout of pixels under its two names.
struct WorkingFormat {
  const Babl* babl = nullptr;
  PixelFormat pixels;
};

// What to convert pixels stored as `stored` to, and back from. 8-bit and 16-bit sRGB keeps its
// type; anything else becomes unbounded sRGB float. There is alpha if `stored` has it.
WorkingFormat working_format(const Babl* stored);

// Converts runs of pixels, on any thread. Between two spaces it stops over in linear light: the
// direct routes that babl finds take from 3 to 40 times as long.
class Conversion {
 public:
  Conversion(const Babl* from, const Babl* to);

  void operator()(const std::byte* from, std::byte* to, ptrdiff_t count) const;

 private:
  int from_bytes_;
  int to_bytes_;
  const Babl* first_ = nullptr;
  const Babl* second_ = nullptr;
};

}  // namespace quatlight
