#include "core/kernels/convolve.h"

#include "tests/core/kernels/every_target.h"
#include "tests/core/support/twin_network.h"

namespace quatlight::testing {
namespace {

constexpr std::array kActivations{Activation::none, Activation::relu, Activation::hardtanh,
                                  Activation::tanh};

using Convolve = OnEveryTarget;
QUATLIGHT_ON_EVERY_TARGET(Convolve);

TEST_P(Convolve, MatchesPlainSums) {
  constexpr int kTaps = 7;
  int round = 0;
  for (const int length : kAwkwardLengths) {
    for (const int count : {1, 2, 3, 4, 8, 12, 27}) {
      std::vector<const float*> taps(kTaps);
      std::vector<float*> outputs(count);
      for (const float*& tap : taps) tap = random_row(length, -2, 2);
      for (float*& output : outputs) output = random_row(length, -1, 1);
      const float* weights = random_row(kTaps * count, -1, 1);
      const float* biases = ++round % 3 == 0 ? nullptr : random_row(count, -1, 1);
      const Activation activation = kActivations[round % 4];
      std::vector<double> expected;
      for (int o = 0; o < count; ++o) {
        for (int x = 0; x < length; ++x) {
          double sum = biases ? biases[o] : outputs[o][x];
          for (int t = 0; t < kTaps; ++t) sum += weights[t * count + o] * taps[t][x];
          expected.push_back(twin_activation(activation, sum));
        }
      }
      kernels::convolve({taps, outputs, weights, biases, activation, length});
      for (int at = 0; at < count * length; ++at) {
        ASSERT_NEAR(outputs[at / length][at % length], expected[at], 1e-4)
            << length << " " << count;
      }
    }
  }
}

TEST_P(Convolve, CorrelatesAsPlainSums) {
  for (const int length : {1, 17, 131, 4099}) {
    std::vector<const float*> taps(7);
    std::vector<const float*> errors(5);
    for (const float*& tap : taps) tap = random_row(length, -1, 1);
    for (const float*& error : errors) error = random_row(length, -1, 1);
    std::vector<float> sums(taps.size() * errors.size(), 1);
    kernels::correlate(taps, errors, length, sums.data());
    for (size_t at = 0; at < sums.size(); ++at) {
      double expected = 1;
      for (int x = 0; x < length; ++x) expected += taps[at / 5][x] * errors[at % 5][x];
      ASSERT_NEAR(sums[at], expected, 2e-4) << length;
    }
  }
}

TEST_P(Convolve, ActivatesAndGoesBackThroughTheActivation) {
  for (const int length : kAwkwardLengths) {
    for (const Activation activation : kActivations) {
      float* row = random_row(length, -6, 6);
      const float* addend = random_row(length, -1, 1);
      float* errors = random_row(length, -1, 1);
      const std::vector<float> before(row, row + length);
      const std::vector<float> errors_before(errors, errors + length);
      kernels::add_and_activate(row, addend, activation, length);
      const float sum = kernels::back_through_activation(errors, row, activation, length);
      double expected_sum = 0;
      for (int x = 0; x < length; ++x) {
        const auto moved = [&](double by) {
          return twin_activation(activation, by + before[x] + addend[x]);
        };
        ASSERT_NEAR(row[x], moved(0), 1e-4);
        ASSERT_NEAR(errors[x], errors_before[x] * (moved(1e-6) - moved(-1e-6)) / 2e-6, 2e-4);
        expected_sum += errors[x];
      }
      EXPECT_NEAR(sum, expected_sum, 1e-4);
    }
  }
}

TEST_P(Convolve, SplitsAndMergesPairs) {
  for (const int pairs : kAwkwardLengths) {
    const int length = 2 * pairs;
    const float* row = random_row(length, 1, 2);
    const auto [even, odd, merged] = random_colours(length, 0, 0);
    kernels::split_pairs(row, even, odd, pairs);
    kernels::merge_pairs(even, odd, merged, pairs);
    for (int x = 0; x <= length; ++x) {
      ASSERT_EQ((x % 2 == 0 ? even : odd)[x / 2], row[x]);
      ASSERT_EQ(merged[x], row[x]);
    }
  }
}

}  // namespace
}  // namespace quatlight::testing
