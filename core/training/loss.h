// Losses between a result and its target, with their gradients.
#pragma once

#include "core/image/image.h"

namespace quatlight {

// The weight of each term. SSIM has the usual Gaussian window of 11 pixels and enters as 1 - SSIM.
struct LossMix {
  float mse = 0;
  float l1 = 0;
  float ssim = 0;
};

struct Loss {
  float value = 0;
  Image gradient;  // by the result
};

// The mean over all samples but those within `border` of an edge, whose gradient is zero.
Loss measure_loss(const LossMix& mix, const Image& result, const Image& target, int border = 0);

}  // namespace quatlight
