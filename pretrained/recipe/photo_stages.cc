#include "pretrained/recipe/photo_stages.h"
#include "core/metrics/metrics.h"

#include "core/colour/hsv.h"
#include "core/inference/light_map.h"
#include "pretrained/recipe/lessons.h"

namespace quatlight::recipe {
namespace {

using enum Lesson;

std::vector<Rect> squares_of(int side, int square) {
  std::vector<Rect> squares;
  for (int y = 0; y < side; y += square) {
    for (int x = 0; x < side; x += square) squares.push_back({x, y, square, square});
  }
  return squares;
}

// How bright a photographer made a photo hardly shows in its dark twin. Left in the target, it
// teaches the network to recognise scenes.
void even_out_exposure(Image& good) {
  constexpr float kUsualMean = 0.465F;
  const float mean = good.mean();
  const float odds = kUsualMean * (1 - mean) / (mean * (1 - kUsualMean));
  bend(good, std::pow(odds, 0.6F));
}

// A real pair differs in tone and colour too. Asked to guess those, the network would fade them.
Image with_broad_colours_of(const Image& lifted, Image good) {
  constexpr int kCellSide = 32;
  constexpr float kDarkest = 0.02F;
  const Size cells{good.width / kCellSide, good.height / kCellSide};
  Image ratios = resize(lifted, cells);
  std::ranges::transform(
      ratios.samples, resize(good, cells).samples, ratios.samples.begin(),
      [](float wanted, float given) { return (wanted + kDarkest) / (given + kDarkest); });
  std::ranges::transform(good.samples, resize(ratios, good.size()).samples, good.samples.begin(),
                         [](float value, float ratio) {
                           return std::clamp((value + kDarkest) * ratio - kDarkest, 0.0F, 1.0F);
                         });
  return good;
}

// Where a network is unsure it errs towards grey, so the target has the colour that the validation
// photos lack put back. In the deepest shadows, where colour is mostly blotches, it has less.
Image tone_target(const ToneInput& input, const Image& reference) {
  constexpr float kMoreChroma = 0.12F;
  constexpr float kShadowChroma = -0.6F;
  constexpr float kShadowLimit = 0.25F;
  const Image& colour = input.colour;
  const Image blurred =
      resize(resize(colour, {colour.width / 2, colour.height / 2}), colour.size());
  Image target = match_brightness(reference, colour);
  const size_t area = input.lift.size();
  for (size_t at = 0; at < area; ++at) {
    const Rgb pixel{blurred.samples[at], blurred.samples[area + at],
                    blurred.samples[2 * area + at]};
    const float grey = (pixel[0] + pixel[1] + pixel[2]) / 3;
    const float peak = std::ranges::max(pixel);
    const float headroom = std::min(1.0F, 5 * (1 - peak));
    const float more = input.lift[at] * headroom *
                       std::lerp(kShadowChroma, kMoreChroma, std::min(peak / kShadowLimit, 1.0F));
    for (size_t c = 0; c < 3; ++c) target.samples[c * area + at] += more * (pixel[c] - grey);
  }
  return target;
}

std::vector<LightSample> draw_for_light(const PhotoSet& photos, Random& random) {
  const Lesson lesson = draw_lesson({{real, 25},
                                     {darkened, 32},
                                     {bracket, 13},
                                     {low_key, 4},
                                     {floodlit, 6},
                                     {good, 17},
                                     {gradient, 2}},
                                    random);
  Shot shot = draw_shot(photos, lesson, 2 * kThumbnailSide, Flaws::without, random);
  if (lesson == real || lesson == darkened) even_out_exposure(shot.reference);
  return {light_sample(shot.dark, shot.reference, random)};
}

std::vector<NoiseSample> draw_for_noise(const LoweredNetwork& light, const PhotoSet& photos,
                                        Random& random) {
  constexpr int kSide = 192;
  const Lesson lesson =
      draw_lesson({{real, 36}, {darkened, 54}, {low_key, 5}, {floodlit, 3}, {gradient, 6}}, random);
  Shot shot = draw_shot(photos, lesson, kSide, Flaws::with, random);
  // Texture that is not noise, as in a photo that was reduced.
  if (lesson == darkened && random.chance(0.15F)) shot.dark = rounded_to_8_bits(shot.clean);
  const Survey survey = survey_photo(source_of(shot.dark));
  const LightMap map = light_map(light, survey.thumbnail, random.log_uniform(0.75F, 1.4F));
  std::vector<NoiseSample> samples;
  for (const Rect& area : squares_of(kSide, kSide / 2)) {
    const auto lifted = [&](const Image& picture) {
      return lift_image(map, survey.size, area, crop(picture, area));
    };
    NoiseSample& sample = samples.emplace_back(NoiseSample{lifted(shot.dark), survey.noise, {}});
    sample.target = lesson == real
                        ? with_broad_colours_of(sample.input.colour, crop(shot.reference, area))
                        : lifted(shot.clean).colour;
  }
  return samples;
}

std::vector<ToneCrop> draw_for_tone(const Model& model, const PhotoSet& photos, Random& random) {
  constexpr int kSide = 192;
  const Lesson lesson = draw_lesson({{real, 20},
                                     {darkened, 30},
                                     {bracket, 15},
                                     {low_key, 3},
                                     {good, 14},
                                     {floodlit, 3},
                                     {gradient, 25}},
                                    random);
  const Shot shot = draw_shot(photos, lesson, kSide, Flaws::with, random);
  const PixelSource photo = source_of(shot.dark);
  const ToneInput whole =
      Enhancer(model, {}, survey_photo(photo)).tone_input(photo, Rect::of(photo.size));
  const bool to_keep = lesson == good || lesson == gradient;
  const Image target = to_keep ? whole.colour : tone_target(whole, shot.reference);
  // Being one level off is nothing in a dark photo, and shows in a good one or a gradient.
  const LossMix loss =
      to_keep ? LossMix{.mse = 300, .l1 = 0.5F} : LossMix{.mse = 5, .l1 = 0.3F, .ssim = 1};
  std::vector<ToneCrop> samples;
  for (const Rect& area : squares_of(kSide, kSide / 6)) {
    ToneCrop& sample =
        samples.emplace_back(ToneCrop{{crop(whole.colour, area), {}}, crop(target, area), loss});
    for (ptrdiff_t y = area.y; y < area.bottom(); ++y) {
      std::copy_n(&whole.lift[y * kSide + area.x], area.width,
                  std::back_inserter(sample.input.lift));
    }
  }
  return samples;
}

}  // namespace

Stage<LightSample> light_stage() {
  return {.steps = 12'000,
          .peak_rate = 3e-3F,
          .adam = {.weight_decay = 0.1F, .second_moment_decay = 0.99F, .spike_limit = 2},
          .shards = 2,
          .shard_size = 16,
          .draws_per_step = 6,
          .pool_draws = 4000,
          .validation_draws = 1000,
          .draw = draw_for_light,
          .loss = light_loss};
}

Stage<NoiseSample> noise_stage(const Model& model) {
  return {.steps = 70'000,
          .peak_rate = 4e-3F,
          .adam = kNoiseAdam,
          .shards = 4,
          .shard_size = 2,
          .draws_per_step = 1,
          .pool_draws = 600,
          .validation_draws = 150,
          .draw = std::bind_front(draw_for_noise, LoweredNetwork(model.stages->light)),
          .loss = noise_loss};
}

Stage<ToneCrop> tone_stage(const Model& model, Product product) {
  return {.steps = 30'000,
          .peak_rate = product == Product::sandwich ? 3e-3F : 2e-3F,
          .adam = {.second_moment_decay = 0.99F, .spike_limit = 2, .input_sum_rate = 0.3F},
          .shards = 8,
          .shard_size = 4,
          .draws_per_step = 0,
          .pool_draws = 1000,
          .validation_draws = 300,
          .draw = std::bind_front(draw_for_tone, model),
          .loss = std::bind_front(tone_loss, product)};
}

}  // namespace quatlight::recipe
