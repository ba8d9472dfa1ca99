// How one weight acts on one map's value. Every product is linear in the value, so the kernels see
// only real matrices, and gradients return to the weights through the derivatives here.
#pragma once

#include <array>

namespace quatlight {

enum class Product {
  real,            // w x
  hamilton,        // w ⊗ x on full quaternions: the encoder-decoders
  sandwich,        // w x w* / |w| on pure quaternions: QFFNN
  split_sandwich,  // the same on pure split quaternions: SQFFNN
};

// Real channels in one map, which is also the size of one bias.
constexpr int components(Product product) {
  if (product == Product::real) return 1;
  return product == Product::hamilton ? 4 : 3;
}

// Parameters in one weight.
constexpr int weight_size(Product product) { return product == Product::real ? 1 : 4; }

// [output component][input component]; only the first components() of each are used.
using WeightMatrix = std::array<std::array<float, 4>, 4>;

WeightMatrix weight_matrix(Product product, const float* weight);

// The derivative of weight_matrix() by `weight[parameter]`.
WeightMatrix weight_matrix_derivative(Product product, const float* weight, int parameter);

// Moves a sandwich weight that came too near to zero or to the null cone, where it has no
// derivative or blows up, back to where it is safe. Trainers call it after each update.
void keep_regular(Product product, float* weight);

}  // namespace quatlight
