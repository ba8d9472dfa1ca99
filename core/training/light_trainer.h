// What the light network learns from, and its loss. Give light_loss() to a GradientTrainer.
#pragma once

#include <span>

#include "core/training/gradient_trainer.h"

namespace quatlight {

// Three pictures of kThumbnailSide squared. The last two hold one unblurred pixel from each cell
// of the thumbnail, so that a halo along an edge costs what it should.
struct LightSample {
  Image thumbnail;
  Image dark;
  Image good;
};

// The pair should be reduced enough to hide its noise, to 128 pixels a side or so.
LightSample light_sample(const Image& dark, const Image& good, Random& random);

// One shard's work: the mean of each picture's root-mean-square error, with some SSIM.
float light_loss(std::span<const LightSample* const> samples, Workspace& workspace);

}  // namespace quatlight
