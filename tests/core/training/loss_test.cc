#include "core/training/loss.h"

#include <gtest/gtest.h>

#include "core/inference/light_map.h"
#include "core/metrics/metrics.h"
#include "core/training/light_trainer.h"
#include "core/training/noise_trainer.h"

namespace quatlight {
namespace {

Image random_image(Size size, float low, float high, Random& random) {
  Image image(size);
  for (float& sample : image.samples) sample = random.uniform(low, high);
  return image;
}

// Along each parameter, by central differences of the trainer's own loss.
void expect_gradient_matches(Network network, const Shard& shard, float step, float tolerance) {
  const std::vector<float> gradient = GradientTrainer(network).gradient(1, shard).by_parameter;
  float largest = 0;
  for (const float slope : gradient) largest = std::max(largest, std::abs(slope));
  ASSERT_GT(largest, 1e-3);
  for (size_t at = 0; at < gradient.size(); at += 3) {
    const auto loss_at = [&](float by) {
      Network moved = network;
      moved.parameters[at] += by;
      return GradientTrainer(moved).loss(1, shard);
    };
    ASSERT_NEAR(gradient[at], (loss_at(step) - loss_at(-step)) / (2 * step), tolerance * largest)
        << at;
  }
}

TEST(Loss, AgreesWithTheMetrics) {
  Random random(1);
  const Image first = random_image({23, 17}, 0, 1, random);
  const Image second = resize(resize(first, {9, 7}), first.size());
  EXPECT_NEAR(measure_loss({.mse = 255 * 255}, first, second).value,
              mean_squared_error(first, second), 0.1);
  EXPECT_NEAR(measure_loss({.ssim = 1}, first, second).value, 1 - ssim(first, second), 1e-4);
  EXPECT_NEAR(measure_loss({.l1 = 1}, Image({5, 5}, 0.25F), Image({5, 5}, 0.75F), 1).value, 0.5,
              1e-6);
}

TEST(Loss, GradientsMatchFiniteDifferences) {
  Random random(2);
  Image result = random_image({17, 15}, 0.1F, 0.6F, random);
  Image target = result;
  for (float& sample : target.samples) {
    sample += (random.chance(0.5F) ? 1.0F : -1.0F) * random.uniform(0.02F, 0.1F);
  }
  for (const LossMix mix : {LossMix{.mse = 1}, LossMix{.l1 = 1}, LossMix{.ssim = 1}}) {
    const Image gradient = measure_loss(mix, result, target, 1).gradient;
    for (size_t at = 0; at < result.samples.size(); at += 2) {
      const auto loss_at = [&](float by) {
        Image moved = result;
        moved.samples[at] += by;
        return measure_loss(mix, moved, target, 1).value;
      };
      ASSERT_NEAR(gradient.samples[at], (loss_at(0.01F) - loss_at(-0.01F)) / 0.02F,
                  1e-5 + 2e-3 * std::abs(gradient.samples[at]))
          << at;
    }
  }
}

TEST(StageLosses, TheLightGradientMatchesFiniteDifferences) {
  Random random(3);
  Network network{Product::hamilton,
                  {2},
                  {{1, Activation::tanh, {{0, LinkKind::strided, 2}}},
                   {1, Activation::none, {{1, LinkKind::strided, 2}}}},
                  {}};
  initialise(network, random, 0.2F);
  const Image dark = resize(random_image({9, 9}, 0, 0.2F, random), {128, 128});
  const Image good = resize(random_image({9, 9}, 0.2F, 0.9F, random), {128, 128});
  const LightSample sample = light_sample(dark, good, random);
  const std::array samples{&sample, &sample};
  expect_gradient_matches(
      network, [&](int, Workspace& workspace) { return light_loss(samples, workspace); }, 0.01F,
      0.01F);
}

TEST(StageLosses, TheNoiseGradientMatchesFiniteDifferences) {
  Random random(4);
  Network network{
      Product::hamilton, {1}, {{1, Activation::none, {{0, LinkKind::convolution, 3}}}}, {}};
  initialise(network, random, 0.1F);
  const Size size{21, 19};
  NoiseSample sample{{random_image(size, 0.1F, 0.4F, random), std::vector<float>(size.area())},
                     0.01F,
                     random_image(size, 0.6F, 0.9F, random)};
  for (float& lift : sample.input.lift) lift = random.uniform(0, 0.6F);
  const std::array<const NoiseSample*, 2> samples{&sample, &sample};
  expect_gradient_matches(
      network, [&](int, Workspace& workspace) { return noise_loss(samples, workspace); }, 0.01F,
      0.01F);
}

}  // namespace
}  // namespace quatlight
