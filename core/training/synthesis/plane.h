// One channel of a picture, and the few filters that the camera synthesis is built from.
#pragma once

#include <vector>

#include "core/image/image.h"

namespace quatlight::synthesis {

struct Plane {
  Size size;
  std::vector<float> values;

  Plane() = default;
  explicit Plane(Size size, float value = 0) : size(size), values(size.area(), value) {}

  float* row(int y) { return values.data() + ptrdiff_t{y} * size.width; }
  const float* row(int y) const { return values.data() + ptrdiff_t{y} * size.width; }
};

Plane channel_of(const Image& image, int channel);

// With JPEG's weights.
Plane luma_of(const Image& image);

// The size of a plane with one value for each `factor` pixels each way.
Size reduced_size(Size size, float factor);

// Averages squares; the last row and column fill those that stick out.
Plane reduce(const Plane& plane, int factor);

// Interpolates linearly: the counterpart of `reduce`.
Plane enlarge(const Plane& plane, float factor, Size size);

// Weights 1, 2, 1 each way.
Plane blur(const Plane& plane);

// A plane of `function` applied to the planes' values, pixel by pixel.
template <typename Function, typename... Planes>
Plane map(Function function, const Plane& first, const Planes&... others) {
  Plane result(first.size);
  for (size_t i = 0; i < result.values.size(); ++i) {
    result.values[i] = function(first.values[i], others.values[i]...);
  }
  return result;
}

// Unlike std::clamp, this vectorises.
inline float clamp_unit(float value) {
  const float positive = value > 0 ? value : 0;
  return positive < 1 ? positive : 1;
}

inline float smoothstep(float low, float high, float value) {
  const float t = clamp_unit((value - low) * (1 / (high - low)));
  return t * t * (3 - 2 * t);
}

}  // namespace quatlight::synthesis
