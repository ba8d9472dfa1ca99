#include "core/training/retrain.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/training/anchors.h"
#include "core/training/stage_tuning.h"
#include "core/training/tone_jacobian.h"
#include "core/training/tone_trainer.h"

namespace quatlight {
namespace {

constexpr double kLeastGain = 0.1;  // decibels
constexpr size_t kMostPictures = 4;
// What the thorough method sets aside of its time, for the Kalman filter and for the scores.
constexpr double kToneSeconds = 15;
constexpr double kClosingSeconds = 1;

class Retraining {
 public:
  Retraining(const std::vector<Example>& examples, const RetrainSettings& settings,
             const OnRetrainProgress& on_progress, const ParallelFor& parallel_for)
      : settings_(settings),
        lessons_(divide_examples(examples)),
        workers_{parallel_for, [this, &on_progress] {
                   if (!on_progress(progress_)) throw Cancelled();
                 }} {}

  RetrainResult run(const Model& start) {
    RetrainResult result;
    result.before = score(start);
    result.model = start;
    plot(held_out_pixels(start), start);
    if (thorough() && start.stages) {
      result.model = with_tuned_stage(tune_light, RetrainPhase::light, 0.5, result.model);
      result.model = with_tuned_stage(tune_noise, RetrainPhase::noise, 1, result.model);
    }
    const Score tuned = result.model == start ? result.before : score(result.model);
    Model toned = with_new_tone(result.model);
    result.after = score(toned);
    if (result.model == start || result.after.psnr > tuned.psnr) {
      result.model = std::move(toned);
    } else {
      result.after = tuned;
    }
    result.improved = result.after.psnr >= result.before.psnr + kLeastGain;
    result.model.provenance = provenance(result);
    const size_t count = std::min(kMostPictures, lessons_.held_out.size());
    for (size_t index = 0; index < count; ++index) {
      const Lesson& lesson = lessons_.held_out[index * lessons_.held_out.size() / count];
      result.pictures.push_back(show_lesson(lesson, start, result.model));
    }
    progress_.fraction = 1;
    workers_.check_in();
    return result;
  }

 private:
  bool thorough() const { return settings_.method == RetrainMethod::thorough; }
  Score score(const Model& model) const { return score_model(model, lessons_.held_out, workers_); }

  ToneSamples held_out_pixels(const Model& model) const {
    return draw_tone_samples(model, lessons_.held_out, 4'000, settings_.seed, workers_);
  }

  void plot(const ToneSamples& pixels, const Model& model) {
    const double error = ToneJacobian(model.rgb).mean_squared_error(pixels.rgb);
    progress_.errors.push_back(static_cast<float>(255 * std::sqrt(error)));
    workers_.check_in();
  }

  // `end` is the share of the stages' time by which this one must be done.
  Model with_tuned_stage(Model (*tune)(Model, const Tuning&), RetrainPhase phase, double end,
                         const Model& model) {
    const double stages_share = 1 - std::min(0.5, kToneSeconds / settings_.time_limit);
    const double seconds = end * stages_share * settings_.time_limit - stopwatch_.seconds();
    if (seconds <= 0) return model;
    progress_.phase = phase;
    const auto on_step = [&, before = progress_.fraction](double fraction) {
      progress_.fraction = std::lerp(before, end * stages_share, fraction);
      if (stopwatch_.seconds() < next_report_) return;
      next_report_ = stopwatch_.seconds() + 0.1;
      workers_.check_in();
    };
    const auto on_round = [&](const Model& best) { plot(held_out_pixels(best), best); };
    return tune(model, {lessons_, seconds, settings_.seed, workers_, on_step, on_round});
  }

  // The held-out pixels only feed the plot: the filter stops by others from the training photos.
  Model with_new_tone(const Model& model) {
    progress_.phase = RetrainPhase::tone;
    const ToneSamples held_out = held_out_pixels(model);
    ToneSamples training =
        draw_tone_samples(model, lessons_.training, 80'000, settings_.seed, workers_);
    Random random(settings_.seed);
    add_anchors(training, model.stages.has_value(), random);
    const ToneSamples validation = training.take_every(16);
    ToneSchedule schedule{
        .kalman = {}, .most_rounds = settings_.tone_rounds, .patience = 20, .seed = settings_.seed};
    const double fraction_before = progress_.fraction;
    const auto on_round = [&](int rounds, const Model& best) {
      progress_.fraction = std::lerp(fraction_before, 1.0, rounds / (schedule.most_rounds + 1.0));
      plot(held_out, best);
      return !thorough() || stopwatch_.seconds() < settings_.time_limit - kClosingSeconds;
    };
    return train_tone_networks(model, training, validation, schedule, on_round,
                               workers_.parallel_for);
  }

  std::map<std::string, std::string> provenance(const RetrainResult& result) const {
    return {{"method", thorough() ? "thorough" : "quick"},
            {"photos", std::to_string(lessons_.photo_count)},
            {"held_out_psnr_before", fmt::format("{:.2f}", result.before.psnr)},
            {"held_out_psnr_after", fmt::format("{:.2f}", result.after.psnr)}};
  }

  RetrainSettings settings_;
  Lessons lessons_;
  RetrainProgress progress_;
  Workers workers_;
  Stopwatch stopwatch_;
  double next_report_ = 0;
};

}  // namespace

RetrainResult retrain(const Model& start, const std::vector<Example>& examples,
                      const RetrainSettings& settings, const OnRetrainProgress& on_progress,
                      const ParallelFor& parallel_for) {
  if (examples.empty()) throw Error("there are no photos to train on");
  return Retraining(examples, settings, on_progress, parallel_for).run(start);
}

}  // namespace quatlight
