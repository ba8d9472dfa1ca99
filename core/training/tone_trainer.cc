#include "core/training/tone_trainer.h"

#include "core/base/error.h"
#include "core/training/tone_jacobian.h"

namespace quatlight {
namespace {

// One network's training. It keeps the best weights in the network that it is given.
class Run {
 public:
  Run(Network& best, std::span<const ToneSample> training, std::span<const ToneSample> validation,
      const ToneSchedule& schedule)
      : best_(best),
        training_(training),
        validation_(validation),
        schedule_(schedule),
        filter_(best, schedule.kalman),
        random_(schedule.seed),
        best_error_(ToneJacobian(best).mean_squared_error(validation)) {}

  bool finished() const { return rounds_since_best_ >= schedule_.patience; }

  void round() {
    if (finished()) return;
    std::vector<ToneSample> batch(schedule_.pixels_per_step);
    for (int step = 0; step < schedule_.steps_per_round; ++step) {
      for (ToneSample& sample : batch) {
        sample = training_[random_.below(static_cast<int>(training_.size()))];
      }
      filter_.step(batch);
    }
    const double error = ToneJacobian(filter_.network()).mean_squared_error(validation_);
    ++rounds_since_best_;
    if (error < best_error_) {
      best_ = filter_.network();
      best_error_ = error;
      rounds_since_best_ = 0;
    } else if (const bool near_best = error < 4 * best_error_; !near_best) {
      filter_ = KalmanFilter(best_, schedule_.kalman);
    }
  }

 private:
  Network& best_;
  std::span<const ToneSample> training_;
  std::span<const ToneSample> validation_;
  ToneSchedule schedule_;
  KalmanFilter filter_;
  Random random_;
  double best_error_;
  int rounds_since_best_ = 0;
};

}  // namespace

Model train_tone_networks(Model model, const ToneSamples& training, const ToneSamples& validation,
                          const ToneSchedule& schedule, const OnToneRound& on_round,
                          const ParallelFor& parallel_for) {
  if (training.rgb.empty() || validation.rgb.empty())
    throw Error("there are no pixels to train on");
  std::array runs{Run(model.rgb, training.rgb, validation.rgb, schedule),
                  Run(model.hsv, training.hsv, validation.hsv, schedule)};
  for (int round = 1; round <= schedule.most_rounds; ++round) {
    parallel_for(2, [&](int network) { runs[network].round(); });
    if (!on_round(round, model) || (runs[0].finished() && runs[1].finished())) break;
  }
  return model;
}

}  // namespace quatlight
