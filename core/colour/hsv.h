// The HSV cone that SQFFNN works in, and the two ways of fusing its result with QFFNN's.
// Every function accepts colours outside 0 to 1. The kernels have fast twins of these.
#pragma once

#include <array>

#include "core/image/image.h"

namespace quatlight {

using Rgb = std::array<float, 3>;
// The i, j and k parts of Z i + Y j + X k: the value, then chroma times the hue's sine and cosine.
using Cone = std::array<float, 3>;

// Chroma (saturation times value) stands in for saturation, which black does not have.
struct Hsv {
  float hue = 0;  // in turns, 0 to 1; grey has 0
  float chroma = 0;
  float value = 0;
};

Hsv to_hsv(const Rgb& colour);
Rgb to_rgb(const Hsv& colour);

Cone rgb_to_cone(const Rgb& colour);
Rgb cone_to_rgb(const Cone& point);
Image rgb_to_cone(Image picture);
Image cone_to_rgb(Image picture);

Rgb rgb_mean(const Rgb& first, const Rgb& second);

// Averages value and saturation, and hue the short way round. Each hue counts by its chroma, so
// that the arbitrary hue of a grey does not pull the other.
Rgb hsv_mean(const Rgb& first, const Rgb& second);

}  // namespace quatlight
