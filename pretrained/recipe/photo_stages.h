// How each of the `photo` model's networks is trained. Each learns on top of those before it.
#pragma once

#include "core/training/light_trainer.h"
#include "core/training/noise_trainer.h"
#include "pretrained/recipe/stage_run.h"
#include "pretrained/recipe/tone_loss.h"

namespace quatlight::recipe {

Stage<LightSample> light_stage();
Stage<NoiseSample> noise_stage(const Model& model);
Stage<ToneCrop> tone_stage(const Model& model, Product product);

}  // namespace quatlight::recipe
