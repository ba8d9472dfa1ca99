// The thorough way's first part: backpropagation on the light and noise networks.
#pragma once

#include "core/training/lessons.h"

namespace quatlight {

struct Tuning {
  const Lessons& lessons;
  double seconds;  // at most; few photos need less
  uint64_t seed;
  const Workers& workers;
  std::function<void(double fraction)> on_step;
  std::function<void(const Model& best)> on_round;
};

// Each returns `model`, which has stages, with the network that scored best on what is held out.
Model tune_light(Model model, const Tuning& tuning);
Model tune_noise(Model model, const Tuning& tuning);

}  // namespace quatlight
