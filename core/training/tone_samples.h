// Single pixels for the Kalman filter to learn from.
#pragma once

#include <array>
#include <vector>

#include "core/base/random.h"
#include "core/inference/enhancer.h"

namespace quatlight {

// The first paper's task: the value, and so each of R, G and B, times 0.2. Stored in 8 bits.
Image darkened_as_in_paper(Image photo);

struct ToneSample {
  static constexpr int kCentre = 3 * 4;  // places in `input`
  static constexpr int kLift = 3 * 9;

  std::array<float, kLift + 3> input;  // the 3x3 pixels row by row, then the lift
  std::array<float, 3> target;         // what the network itself should give
  // 1 where the good pixel is at white and -1 at black. Results are clipped too, so an output that
  // goes further that way is as good.
  std::array<float, 3> clipped{};

  bool is_past_target(int component, float output) const {
    return (output - target[component]) * clipped[component] > 0;
  }
  float error(int component, float output) const {
    return is_past_target(component, output) ? 0 : target[component] - output;
  }
};

// The same pixels in the encoding of each network.
struct ToneSamples {
  std::vector<ToneSample> rgb;
  std::vector<ToneSample> hsv;

  // Adds `count` random pixels from inside the border. `good` has the size of `input.colour`. With
  // stages, the target is the correction to the input; without, `input.lift` is not read.
  void draw(const ToneInput& input, const Image& good, bool has_stages, int count, Random& random);

  // Moves every `period`th pixel to a new set.
  ToneSamples take_every(size_t period);
};

}  // namespace quatlight
