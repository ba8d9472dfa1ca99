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

// Whether the space is sRGB to within a profile's rounding, whoever wrote the profile.
bool is_srgb(const Babl* space);

}  // namespace quatlight
