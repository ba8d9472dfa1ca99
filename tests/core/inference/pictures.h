// Shared by the tests of inference.
#pragma once

#include <cmath>

#include "core/image/image.h"
#include "core/model/built_in.h"

namespace quatlight::testing {

inline const Model& photo_model() { return built_in_model("photo"); }

// In 8-bit levels.
inline float largest_difference(const Image& first, const Image& second) {
  float largest = 0;
  for (size_t at = 0; at < first.samples.size(); ++at) {
    const float difference = 255 * std::abs(first.samples[at] - second.samples[at]);
    if (std::isnan(difference)) return difference;
    largest = std::max(largest, difference);
  }
  return largest;
}

}  // namespace quatlight::testing
