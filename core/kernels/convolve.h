// The kernels of every layer, in training and inference alike. A convolution is given as one row
// pointer for each of its taps, so the same code serves any kernel size, stride and layout.
// All of them may overrun their rows as aligned_floats.h says.
#pragma once

#include <span>

#include "core/network/network.h"

namespace quatlight::kernels {

struct Convolution {
  std::span<const float* const> taps;
  std::span<float* const> outputs;
  const float* weights = nullptr;  // [tap][output]
  const float* biases = nullptr;   // null adds to what the outputs hold
  Activation activation = Activation::none;
  int length = 0;
};

// outputs[o][x] = activation(biases[o] + Σ weights[t][o] taps[t][x])
void convolve(const Convolution& convolution);

// sums[t][o] += Σ taps[t][x] errors[o][x]: the gradient by the weights. The errors must be zero
// from `length` to the end of the overrun.
void correlate(std::span<const float* const> taps, std::span<const float* const> errors, int length,
               float* sums);

// row = activation(row + addend); the addend may be null.
void add_and_activate(float* row, const float* addend, Activation activation, int length);

// row += first * second
void add_product(float* row, const float* first, const float* second, int length);

// Multiplies the errors by the activation's slope, found from its results, and returns their sum.
// The errors must be zero from `length` to the end of the overrun.
float back_through_activation(float* errors, const float* results, Activation activation,
                              int length);

// These two touch exactly `pairs` pairs.
void split_pairs(const float* row, float* even, float* odd, int pairs);
void merge_pairs(const float* even, const float* odd, float* row, int pairs);

}  // namespace quatlight::kernels
