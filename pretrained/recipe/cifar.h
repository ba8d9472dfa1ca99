// The first paper's task, and its networks trained on it.
#pragma once

#include <filesystem>

#include "core/training/tone_trainer.h"

namespace quatlight {

constexpr ToneSchedule kPaperSchedule{
    .kalman = {}, .steps_per_round = 1000, .most_rounds = 30, .patience = 5};

struct CifarPixels {
  ToneSamples training;
  ToneSamples validation;
};

// `folder` holds one folder of photos for each class. Of 10,000 photos drawn from them, a tenth
// gives the validation pixels.
CifarPixels read_cifar(const std::filesystem::path& folder);

// Starts from seeded 9-9-1 networks, and prints its progress to the standard error.
Model train_paper_model(const CifarPixels& pixels, const ToneSchedule& schedule);

}  // namespace quatlight
