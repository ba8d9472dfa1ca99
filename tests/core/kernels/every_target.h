// A fixture that runs a test once on each SIMD target that this processor has.
#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <array>
#include <vector>

#include "core/base/aligned_floats.h"
#include "core/base/random.h"
#include "core/kernels/rows.h"

namespace quatlight::testing {

constexpr std::array kAwkwardLengths{1, 3, 15, 16, 17, 47, 49, 97, 131};

class OnEveryTarget : public ::testing::TestWithParam<int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  // Unaligned, with room for the kernels' overrun, which holds zeros. It lasts for the test.
  float* random_row(int length, float low, float high) {
    std::vector<float>& row = rows_.emplace_back(1 + length + kLineFloats);
    for (int x = 1; x <= length; ++x) row[x] = random_.uniform(low, high);
    return &row[1];
  }
  kernels::Row3 random_colours(int length, float low, float high) {
    return {random_row(length, low, high), random_row(length, low, high),
            random_row(length, low, high)};
  }

 private:
  Random random_{1};
  std::vector<std::vector<float>> rows_;
};

inline std::array<float, 3> pixel(const kernels::Row3& row, int x) {
  return {row[0][x], row[1][x], row[2][x]};
}

#define QUATLIGHT_ON_EVERY_TARGET(Suite)                                             \
  INSTANTIATE_TEST_SUITE_P(Targets, Suite,                                           \
                           ::testing::ValuesIn(hwy::SupportedAndGeneratedTargets()), \
                           [](const auto& target) { return hwy::TargetName(target.param); })

}  // namespace quatlight::testing
