// Backpropagation through QFFNN and SQFFNN, for a loss that the Kalman filter cannot take: SSIM.
#pragma once

#include <span>

#include "core/inference/enhancer.h"
#include "core/training/gradient_trainer.h"
#include "core/training/loss.h"

namespace quatlight::recipe {

struct ToneCrop {
  ToneInput input;
  Image target;
  LossMix loss;
};

float tone_loss(Product product, std::span<const ToneCrop* const> samples, Workspace& workspace);

}  // namespace quatlight::recipe
