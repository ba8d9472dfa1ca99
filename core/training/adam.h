// Adam with decoupled weight decay, and the learning-rate schedule that goes with it.
#pragma once

#include <span>
#include <vector>

namespace quatlight {

struct AdamSettings {
  float weight_decay = 0;
  float second_moment_decay = 0.999F;
  // A gradient is cut to this many times the recent ones' length; 0 never cuts.
  float spike_limit = 0;
  // Neighbouring pixels are nearly equal, so the sum of a kernel that reads them acts far more
  // strongly than its details, and drowns their gradient. GradientTrainer lets it move this slowly.
  float input_sum_rate = 1;
};

struct AdamState {
  int steps = 0;
  float usual_length = 0;
  std::vector<float> first_moments;
  std::vector<float> second_moments;
};

void adam_step(const AdamSettings& settings, float rate, std::span<const float> gradient,
               AdamState& state, std::span<float> parameters);

// A short rise, a plateau, and a straight fall to zero, as `progress` goes from 0 to 1.
float scheduled_rate(float peak, float progress);

}  // namespace quatlight
