#include "core/training/adam.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace quatlight {

void adam_step(const AdamSettings& settings, float rate, std::span<const float> gradient,
               AdamState& state, std::span<float> parameters) {
  constexpr float kFirstDecay = 0.9F;
  constexpr float kEpsilon = 1e-8F;
  state.first_moments.resize(parameters.size());
  state.second_moments.resize(parameters.size());

  const float length =
      std::sqrt(std::transform_reduce(gradient.begin(), gradient.end(), gradient.begin(), 0.0F));
  const float limit = settings.spike_limit * state.usual_length;
  const float cut = limit > 0 && length > limit ? limit / length : 1;
  state.usual_length = std::lerp(state.usual_length, cut * length, state.steps == 0 ? 1.0F : 0.02F);

  const auto steps = static_cast<float>(++state.steps);
  const float second_decay = settings.second_moment_decay;
  const float first_scale = rate / (1 - std::pow(kFirstDecay, steps));
  const float second_scale = 1 / (1 - std::pow(second_decay, steps));
  const float kept = 1 - rate * settings.weight_decay;
  float* first = state.first_moments.data();
  float* second = state.second_moments.data();
  for (size_t index = 0; index < parameters.size(); ++index) {
    const float slope = cut * gradient[index];
    first[index] = kFirstDecay * first[index] + (1 - kFirstDecay) * slope;
    second[index] = second_decay * second[index] + (1 - second_decay) * slope * slope;
    parameters[index] =
        kept * parameters[index] -
        first_scale * first[index] / (std::sqrt(second_scale * second[index]) + kEpsilon);
  }
}

float scheduled_rate(float peak, float progress) {
  constexpr float kRise = 0.02F;
  constexpr float kFall = 0.6F;
  return peak * std::clamp(std::min(0.05F + progress / kRise, (1 - progress) / kFall), 0.0F, 1.0F);
}

}  // namespace quatlight
