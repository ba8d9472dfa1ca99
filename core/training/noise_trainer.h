// What the noise network learns from, and its loss. Give noise_loss() to a GradientTrainer.
#pragma once

#include <span>

#include "core/inference/lifter.h"
#include "core/training/gradient_trainer.h"

namespace quatlight {

constexpr AdamSettings kNoiseAdam{
    .weight_decay = 0.01F, .second_moment_decay = 0.99F, .spike_limit = 2, .input_sum_rate = 0.03F};

// A full-resolution crop. The target is as bright as the input, so that only noise is learnt.
struct NoiseSample {
  Lifted input;
  float noise = 0;  // from the whole photo's Survey
  Image target;
};

// `good` with the broad brightness of `lifted`: a target from a real pair.
Image match_brightness(const Image& good, const Image& lifted);

// One shard's work: L1 and SSIM. The samples have one size.
float noise_loss(std::span<const NoiseSample* const> samples, Workspace& workspace);

}  // namespace quatlight
