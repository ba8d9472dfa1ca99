#include <gtest/gtest.h>

#include "core/base/error.h"
#include "core/metrics/metrics.h"
#include "core/model/check_model.h"
#include "core/model/tone_network.h"
#include "core/training/tone_jacobian.h"
#include "core/training/tone_trainer.h"

namespace quatlight {
namespace {

Network random_network(Product product, const ToneShape& shape) {
  Network network = tone_network(product, shape);
  Random random(1);
  initialise(network, random);
  return network;
}

Model small_model() {
  return {{},
          random_network(Product::sandwich, {.width = 3}),
          random_network(Product::split_sandwich, {.width = 3}),
          {}};
}

ToneSamples paper_task(uint64_t seed) {
  Random random(seed);
  Image colours({12, 12});
  for (float& sample : colours.samples) sample = random.uniform();
  const Image good = resize(colours, {48, 48});
  ToneSamples samples;
  samples.draw({darkened_as_in_paper(good), {}}, good, false, 500, random);
  return samples;
}

double decibels(const Network& network, std::span<const ToneSample> samples) {
  return psnr(255 * 255 * ToneJacobian(network).mean_squared_error(samples));
}

Model trained(const Model& start, const ToneSchedule& schedule, int* rounds = nullptr) {
  return train_tone_networks(start, paper_task(1), paper_task(2), schedule,
                             [&](int done, const Model&) {
                               if (rounds != nullptr) *rounds = done;
                               return true;
                             });
}

void expect_jacobian_matches_finite_differences(Network network) {
  constexpr float kStep = 5e-4F;
  Random random(2);
  ToneSample sample{};
  for (float& value : sample.input) value = random.uniform();
  const size_t count = network.parameters.size();
  std::vector<float> jacobian(3 * count);
  ToneJacobian at_pixel(network);
  at_pixel.output(sample);
  at_pixel.differentiate(jacobian);
  for (size_t at = 0; at < count; ++at) {
    network.parameters[at] += kStep;
    const auto above = ToneJacobian(network).output(sample);
    network.parameters[at] -= 2 * kStep;
    const auto below = ToneJacobian(network).output(sample);
    network.parameters[at] += kStep;
    for (size_t row = 0; row < 3; ++row) {
      ASSERT_NEAR(jacobian[row * count + at], (above[row] - below[row]) / (2 * kStep), 2e-3) << at;
    }
  }
}

TEST(ToneJacobian, MatchesFiniteDifferences) {
  for (const Product product : {Product::sandwich, Product::split_sandwich}) {
    expect_jacobian_matches_finite_differences(random_network(product, {}));
    Network deep = random_network(product, {.width = 2, .depth = 3, .takes_lift = true});
    deep.layers[1].activation = Activation::relu;
    deep.layers[2].activation = Activation::hardtanh;
    deep.layers[3].activation = Activation::none;
    expect_jacobian_matches_finite_differences(deep);
  }
}

TEST(Kalman, JointFilterLearnsThePapersTaskAndRepeats) {
  const ToneSchedule schedule{.kalman = {}, .most_rounds = 3};
  const Model model = trained(small_model(), schedule);
  EXPECT_GT(decibels(model.rgb, paper_task(3).rgb), 30);
  EXPECT_GT(decibels(model.hsv, paper_task(3).hsv), 30);
  EXPECT_EQ(model, trained(small_model(), schedule));
}

TEST(Kalman, PerComponentFormLearnsButNeverMovesTheScalarParts) {
  const Model start = small_model();
  const Model model = trained(
      start,
      {.kalman = {.form = KalmanForm::per_component, .rate = 0.1F, .measurement_noise = 0.1F},
       .most_rounds = 3});
  EXPECT_GT(decibels(model.rgb, paper_task(3).rgb), decibels(start.rgb, paper_task(3).rgb) + 6);
  for (size_t at = 0; at < start.rgb.bias_offset(1); at += 4) {
    EXPECT_EQ(model.rgb.parameters[at], start.rgb.parameters[at]);
  }
}

TEST(Kalman, RecoversFromAStartBesideTheNullCone) {
  Model start = small_model();
  for (size_t at = 0; at < start.hsv.bias_offset(1); at += 4) {
    start.hsv.parameters[at + 2] = start.hsv.parameters[at];
    start.hsv.parameters[at + 3] = start.hsv.parameters[at + 1];
  }
  keep_regular(start.hsv);
  const Model model = trained(start, {.kalman = {}, .most_rounds = 3});
  EXPECT_NO_THROW(check_model(model));
  EXPECT_GT(decibels(model.hsv, paper_task(3).hsv), 28);
}

TEST(Kalman, StopsWhenValidationNoLongerImprovesAndKeepsTheBest) {
  const Model start = trained(small_model(), {.kalman = {}, .most_rounds = 1});
  int rounds = 0;
  const ToneSchedule uphill{.kalman = {.rate = -1}, .steps_per_round = 8, .patience = 2};
  EXPECT_EQ(trained(start, uphill, &rounds), start);
  EXPECT_EQ(rounds, 2);
}

TEST(Kalman, ABadPixelLeavesTheWeightsAlone) {
  KalmanFilter filter(small_model().rgb, {});
  filter.step(std::array{ToneSample{{}, {NAN, 0, 0}}});
  EXPECT_EQ(filter.network(), small_model().rgb);
}

}  // namespace
}  // namespace quatlight
