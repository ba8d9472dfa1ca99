// Single pixels for the Kalman filter to learn from.
#pragma once

#include <array>
#include <vector>

#include "core/base/random.h"
#include "core/inference/enhancer.h"

namespace quatlight {

struct ToneSample {
  static constexpr int kInputs = 10;

  std::array<float, 3 * kInputs> input;  // the 3x3 pixels row by row, then the lift
  std::array<float, 3> target;           // what the network itself should give
};

// The same pixels in the encoding of each network.
struct ToneSamples {
  std::vector<ToneSample> rgb;
  std::vector<ToneSample> hsv;

  // Adds `count` random pixels of `area`. `good` has the size of `input.colour`. With stages, the
  // target is the correction to the input; without, `input.lift` is not read.
  void draw(const ToneInput& input, const Image& good, const Rect& area, bool has_stages, int count,
            Random& random);
};

}  // namespace quatlight
