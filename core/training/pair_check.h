// Finds the mistakes that people make when they pair dark photos with good ones.
#pragma once

#include "core/image/image.h"

namespace quatlight {

// Both throw Error with the reason.
void check_pair_sizes(Size dark, Size good);

// Throws for different scenes, a shift or turn of two pixels or more, or a swapped pair. Tone,
// colour and lighting may differ freely. The reduced copies are about 256 pixels long.
void check_pair_contents(const PixelSource& dark, const PixelSource& good,
                         const Image& reduced_dark, const Image& reduced_good);

}  // namespace quatlight
