// One look at a whole photo. It depends on no model or option, so a host keeps it until the
// photo's pixels change.
#pragma once

#include "core/base/parallel.h"
#include "core/image/image.h"

namespace quatlight {

constexpr int kThumbnailSide = 64;

struct Survey {
  Size size;
  Image thumbnail;  // square, whatever the photo's shape
  float noise = 0;  // a standard deviation, in the pixels' own scale
  float grain = 1;  // falls to 0 for a picture with no noise anywhere, not even from rounding
};

// Transparent, infinite and NaN pixels do not count. Of a tall photo it reads only evenly spaced
// bands of rows.
Survey survey_photo(const PixelSource& photo, const ParallelFor& parallel_for = serial_for);

}  // namespace quatlight
