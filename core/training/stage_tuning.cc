#include "core/training/stage_tuning.h"

#include <algorithm>

#include "core/base/stopwatch.h"
#include "core/training/camera.h"
#include "core/training/light_trainer.h"
#include "core/training/noise_trainer.h"

namespace quatlight {
namespace {

constexpr int kShards = 4;
constexpr int kSamplesPerShard = 4;
constexpr int kRounds = 10;
constexpr int kNoiseSide = 48;

struct Pace {
  float peak_rate;
  int most_steps;
  float input_sum_rate;
};

// Gradient descent on one stage, paced by whichever of its steps and its time runs out first.
template <typename Sample>
Model descend(Model best, Network Stages::*stage, const Pace& pace,
              const std::function<Sample(Random&)>& draw,
              float (*loss)(std::span<const Sample* const>, Workspace&), const Tuning& tuning) {
  const Stopwatch stopwatch;
  GradientTrainer trainer(
      (*best.stages).*stage,
      {.second_moment_decay = 0.99F, .spike_limit = 2, .input_sum_rate = pace.input_sum_rate});
  const Shard shard = [&](int index, Workspace& workspace) {
    Random random(tuning.seed, trainer.steps() * kShards + index);
    std::array<Sample, kSamplesPerShard> samples;
    std::array<const Sample*, kSamplesPerShard> batch{};
    for (int at = 0; at < kSamplesPerShard; ++at) batch[at] = &(samples[at] = draw(random));
    return loss(batch, workspace);
  };
  const auto fraction = [&] {
    return std::max(stopwatch.seconds() / tuning.seconds, 1.0 * trainer.steps() / pace.most_steps);
  };

  double best_psnr = score_model(best, tuning.lessons.held_out, tuning.workers).psnr;
  while (fraction() < 1) {
    const double round_end = std::min(fraction() + 1.0 / kRounds, 1.0);
    for (double done = fraction(); done < round_end; done = fraction()) {
      tuning.on_step(done);
      trainer.step(scheduled_rate(pace.peak_rate, static_cast<float>(done)), kShards, shard,
                   tuning.workers.parallel_for);
    }
    Model candidate = best;
    (*candidate.stages).*stage = trainer.network();
    const double psnr = score_model(candidate, tuning.lessons.held_out, tuning.workers).psnr;
    if (psnr > best_psnr) {
      best = std::move(candidate);
      best_psnr = psnr;
    }
    tuning.on_round(best);
  }
  return best;
}

void mirror(Image& image) {
  for (auto row = image.samples.begin(); row != image.samples.end(); row += image.width) {
    std::reverse(row, row + image.width);
  }
}

// Other framings and exposures of the user's few photos, so that their taste is learnt rather than
// their scenes.
LightSample varied_light_sample(const Example& example, Random& random) {
  const auto shortened = [&](int side) {
    return std::max(static_cast<int>(static_cast<float>(side) * random.uniform(0.45F, 1)), 1);
  };
  const Size whole = example.dark.size();
  const Rect area = random_area(whole, {shortened(whole.width), shortened(whole.height)}, random);
  Image good = crop(example.good, area);
  // The network would forget what the user's pairs lack: other kinds of darkness, and good photos,
  // which it must leave alone.
  Image dark = good;
  if (random.chance(0.35F)) {
    Shot shot = darken_photo(resize(good, {96, 96}), Flaws::without, random);
    dark = std::move(shot.clean);
    good = std::move(shot.reference);
  } else if (good.mean() < kDimmestGoodMean || random.chance(0.95F)) {
    dark = crop(example.dark, area);
    const float exposure = random.log_uniform(1 / 1.6F, 1.6F);
    for (float& sample : dark.samples)
      sample *= std::lerp(exposure, 1.0F, std::clamp(sample, 0.0F, 1.0F));
  }
  if (random.chance(0.5F)) {
    mirror(dark);
    mirror(good);
  }
  return light_sample(dark, good, random);
}

NoiseSample random_part(const NoiseSample& whole, Random& random) {
  const Rect area = random_area(whole.target.size(), {kNoiseSide, kNoiseSide}, random);
  NoiseSample part{{crop(whole.input.colour, area), {}}, whole.noise, crop(whole.target, area)};
  for (int y = area.y; y < area.bottom(); ++y) {
    const float* row = &whole.input.lift[y * whole.target.width + area.x];
    part.input.lift.insert(part.input.lift.end(), row, row + area.width);
  }
  return part;
}

}  // namespace

Model tune_light(Model model, const Tuning& tuning) {
  // The network sees whole pictures, so nothing of a lone photo could be held out.
  if (tuning.lessons.photo_count == 1) return model;
  const std::vector<Lesson>& lessons = tuning.lessons.training;
  const int count = static_cast<int>(lessons.size());
  const auto draw = [&](Random& random) {
    return varied_light_sample(*lessons[random.below(count)].example, random);
  };
  return descend<LightSample>(std::move(model), &Stages::light, {5e-5F, 40 * count, 1}, draw,
                              light_loss, tuning);
}

Model tune_noise(Model model, const Tuning& tuning) {
  std::vector<NoiseSample> crops;
  for (const Lesson& lesson : tuning.lessons.training) {
    tuning.workers.check_in();
    const Example& example = *lesson.example;
    const Enhancer enhancer(model, {.denoise = 0}, example.survey);
    for (const Crop* crop : lesson.crops) {
      if (crop->area.width < kNoiseSide) continue;
      auto [colour, lift] = enhancer.tone_input(dark_source(example, *crop), crop->area);
      Image target = match_brightness(crop->good, colour);
      crops.push_back(
          {{std::move(colour), std::move(lift)}, example.survey.noise, std::move(target)});
    }
  }
  if (crops.empty()) return model;
  const int count = static_cast<int>(crops.size());
  const auto draw = [&](Random& random) { return random_part(crops[random.below(count)], random); };
  return descend<NoiseSample>(std::move(model), &Stages::noise, {5e-4F, 10 * count, 0.03F}, draw,
                              noise_loss, tuning);
}

}  // namespace quatlight
