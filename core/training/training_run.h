// A whole run of gradient training: the schedule, validation, and checkpoints that resume.
#pragma once

#include <functional>
#include <string_view>

#include "core/training/gradient_trainer.h"

namespace quatlight {

struct RunReport {
  int steps = 0;
  float training_loss = 0;  // the mean since the last report
  float validation_loss = 0;
  std::string_view checkpoint;
};

struct TrainingRun {
  int steps = 0;
  int steps_per_report = 100;
  float peak_rate = 1e-3F;
  // Takes step number `index` with GradientTrainer::step() and returns its loss.
  std::function<float(int index, float rate)> step;
  std::function<float()> validate;
  // Shows progress and stores the checkpoint. Returning false cancels.
  std::function<bool(const RunReport&)> report;
};

// Starts from `checkpoint`, unless that is empty, and returns the network that validated best.
// Throws Cancelled if asked to stop.
Network run_training(GradientTrainer& trainer, const TrainingRun& run,
                     std::string_view checkpoint = {});

}  // namespace quatlight
