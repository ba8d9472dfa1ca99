#include "core/network/weight.h"

#include <gtest/gtest.h>

#include "core/algebra/quaternion.h"
#include "core/base/random.h"

namespace quatlight {
namespace {

TEST(Weight, MatrixDerivativesMatchFiniteDifferences) {
  constexpr float kStep = 2e-3F;
  Random random(1);
  for (const Product product :
       {Product::real, Product::hamilton, Product::sandwich, Product::split_sandwich}) {
    for (int trial = 0; trial < 40; ++trial) {
      std::array<float, 4> weight{};
      for (float& part : weight) part = random.uniform(-0.5F, 0.5F);
      weight[trial % 4] += 1.5F;  // off the null cone, on each side in turn
      const int part = random.below(weight_size(product));
      const WeightMatrix derivative = weight_matrix_derivative(product, weight.data(), part);
      weight[part] += kStep;
      const WeightMatrix above = weight_matrix(product, weight.data());
      weight[part] -= 2 * kStep;
      const WeightMatrix below = weight_matrix(product, weight.data());
      for (int row = 0; row < components(product); ++row) {
        for (int column = 0; column < components(product); ++column) {
          ASSERT_NEAR(derivative[row][column],
                      (above[row][column] - below[row][column]) / (2 * kStep), 1e-3);
        }
      }
    }
  }
}

TEST(Weight, IsMovedOffZeroAndTheNullCone) {
  for (std::array<float, 4> w : {std::array<float, 4>{}, {3, 4, 0, 5}, {1, 0, 1.001F, 0}}) {
    keep_regular(Product::split_sandwich, w.data());
    const float quadrance = SplitQuaternion<float>{w[0], w[1], w[2], w[3]}.quadrance();
    EXPECT_GT(std::abs(quadrance), 0.1F * (Quaternion<float>{w[0], w[1], w[2], w[3]}.quadrance()));
  }
}

}  // namespace
}  // namespace quatlight
