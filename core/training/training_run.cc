#include "core/training/training_run.h"

#include <cstring>
#include <limits>

#include "core/base/error.h"

namespace quatlight {

Network run_training(GradientTrainer& trainer, const TrainingRun& run,
                     std::string_view checkpoint) {
  // The best parameters, and then their validation loss. It follows the trainer's own checkpoint.
  std::vector<float> best = trainer.network().parameters;
  best.push_back(std::numeric_limits<float>::infinity());
  const size_t best_bytes = best.size() * sizeof(float);
  if (!checkpoint.empty()) {
    const size_t trainer_bytes = checkpoint.size() - std::min(best_bytes, checkpoint.size());
    trainer.resume(checkpoint.substr(0, trainer_bytes));
    std::memcpy(best.data(), &checkpoint[trainer_bytes], best_bytes);
  }

  while (trainer.steps() < run.steps) {
    const int count = std::min(run.steps_per_report, run.steps - trainer.steps());
    double loss_sum = 0;
    for (int done = 0; done < count; ++done) {
      const float progress = static_cast<float>(trainer.steps()) / static_cast<float>(run.steps);
      loss_sum += run.step(trainer.steps(), scheduled_rate(run.peak_rate, progress));
    }
    const float validation_loss = run.validate();
    if (validation_loss < best.back()) {
      best = trainer.network().parameters;
      best.push_back(validation_loss);
    }
    const std::string bytes =
        trainer.checkpoint().append(reinterpret_cast<const char*>(best.data()), best_bytes);
    if (!run.report(
            {trainer.steps(), static_cast<float>(loss_sum / count), validation_loss, bytes})) {
      throw Cancelled();
    }
  }
  Network network = trainer.network();
  network.parameters.assign(best.begin(), best.end() - 1);
  return network;
}

}  // namespace quatlight
