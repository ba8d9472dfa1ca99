#include "core/kernels/convolve.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/convolve.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace quatlight::kernels::HWY_NAMESPACE {

// Vector registers, less the one that holds a weight.
constexpr int kRegisters = HWY_TARGET <= HWY_AVX3 || HWY_ARCH_ARM_A64 ? 31 : 15;

// A rational fit, within 6e-5 of tanh. It is exact at 0 and its slope there is 1.
HWY_INLINE Vector tanh(Vector value) {
  const Vector x = clamp(value, all(-5), all(5));
  const Vector square = x * x;
  const Vector above =
      hn::MulAdd(hn::MulAdd(square, all(0.00067187713F), all(0.10249315F)), square, all(1));
  const Vector below =
      hn::MulAdd(hn::MulAdd(square, all(0.012836818F), all(0.43556062F)), square, all(1));
  return x * above / below;
}

template <Activation kActivation>
HWY_INLINE Vector activate(Vector value) {
  if constexpr (kActivation == Activation::relu) return hn::Max(value, all(0));
  if constexpr (kActivation == Activation::hardtanh) return clamp(value, all(-1), all(1));
  if constexpr (kActivation == Activation::tanh) return tanh(value);
  return value;
}

template <Activation kActivation, int kOutputs, int kVectors>
HWY_INLINE void store_sums(const Vector (&sums)[kOutputs][kVectors], float* const* outputs,
                           ptrdiff_t x) {
  QUATLIGHT_UNROLL for (int o = 0; o < kOutputs; ++o) {
    float* output = outputs[o] + x;
    QUATLIGHT_UNROLL for (int v = 0; v < kVectors; ++v) {
      store(activate<kActivation>(sums[o][v]), output + v * kLanes);
    }
  }
}

template <int kOutputs, int kVectors>
HWY_NOINLINE void convolve_block(const Convolution& job, size_t first, ptrdiff_t x) {
  float* const* outputs = &job.outputs[first];
  Vector sums[kOutputs][kVectors];
  QUATLIGHT_UNROLL for (int o = 0; o < kOutputs; ++o) {
    QUATLIGHT_UNROLL for (int v = 0; v < kVectors; ++v) {
      sums[o][v] = job.biases ? all(job.biases[first + o]) : load(outputs[o] + x + v * kLanes);
    }
  }
  const float* weights = job.weights + first;
  for (const float* tap : job.taps) {
    Vector values[kVectors];
    QUATLIGHT_UNROLL for (int v = 0; v < kVectors; ++v) values[v] = load(tap + x + v * kLanes);
    QUATLIGHT_UNROLL for (int o = 0; o < kOutputs; ++o) {
      const Vector weight = all(weights[o]);
      QUATLIGHT_UNROLL for (int v = 0; v < kVectors; ++v) {
        sums[o][v] = hn::MulAdd(weight, values[v], sums[o][v]);
      }
    }
    weights += job.outputs.size();
  }
  switch (job.activation) {
    case Activation::none:
      return store_sums<Activation::none>(sums, outputs, x);
    case Activation::relu:
      return store_sums<Activation::relu>(sums, outputs, x);
    case Activation::hardtanh:
      return store_sums<Activation::hardtanh>(sums, outputs, x);
    case Activation::tanh:
      return store_sums<Activation::tanh>(sums, outputs, x);
  }
}

// Whole blocks from `x` on, then narrower ones for the rest.
template <int kOutputs, int kVectors>
void convolve_from(const Convolution& job, ptrdiff_t x) {
  for (; x + (kVectors - 1) * kLanes < job.length; x += kVectors * kLanes) {
    for (size_t first = 0; first < job.outputs.size(); first += kOutputs) {
      convolve_block<kOutputs, kVectors>(job, first, x);
    }
  }
  if constexpr (kVectors > 1) convolve_from<kOutputs, (kVectors + 1) / 2>(job, x);
}

template <int kOutputs>
bool convolve_in_blocks_of(const Convolution& job) {
  // Each vector needs a register for its own values, and one for each output's sum.
  constexpr int kVectors = std::min(6, kRegisters / (kOutputs + 1));
  if constexpr (kVectors >= 3) {
    if (job.outputs.size() % kOutputs == 0) {
      convolve_from<kOutputs, kVectors>(job, 0);
      return true;
    }
  }
  return false;
}

void convolve(const Convolution& job) {
  convolve_in_blocks_of<8>(job) || convolve_in_blocks_of<9>(job) || convolve_in_blocks_of<4>(job) ||
      convolve_in_blocks_of<3>(job) || convolve_in_blocks_of<1>(job);
}

void correlate(std::span<const float* const> taps, std::span<const float* const> errors, int length,
               float* sums) {
  constexpr size_t kErrors = 4;
  constexpr size_t kTaps = kRegisters / (kErrors + 1);
  // Long enough to pay for the sums across lanes, and short enough for the errors to stay in L1.
  constexpr ptrdiff_t kLongestRun = 2048;
  const ptrdiff_t runs = std::max<ptrdiff_t>(1, (length + kLongestRun - 1) / kLongestRun);
  const ptrdiff_t run = (length / runs / kLanes + 1) * kLanes;
  for (ptrdiff_t start = 0; start < length; start += run) {
    const ptrdiff_t end = std::min<ptrdiff_t>(length, start + run);
    for (size_t o0 = 0; o0 < errors.size(); o0 += kErrors) {
      for (size_t t0 = 0; t0 < taps.size(); t0 += kTaps) {
        // A block that overhangs repeats the last row, and drops those sums.
        const float* error_rows[kErrors];
        const float* tap_rows[kTaps];
        Vector block[kTaps][kErrors];
        QUATLIGHT_UNROLL for (size_t o = 0; o < kErrors; ++o) {
          error_rows[o] = errors[std::min(o0 + o, errors.size() - 1)];
        }
        QUATLIGHT_UNROLL for (size_t t = 0; t < kTaps; ++t) {
          tap_rows[t] = taps[std::min(t0 + t, taps.size() - 1)];
          QUATLIGHT_UNROLL for (size_t o = 0; o < kErrors; ++o) block[t][o] = all(0);
        }
        for (ptrdiff_t x = start; x < end; x += kLanes) {
          Vector values[kErrors];
          QUATLIGHT_UNROLL for (size_t o = 0; o < kErrors; ++o) values[o] = load(error_rows[o] + x);
          QUATLIGHT_UNROLL for (size_t t = 0; t < kTaps; ++t) {
            Vector tap = load(tap_rows[t] + x);
            keep_in_register(tap);
            QUATLIGHT_UNROLL for (size_t o = 0; o < kErrors; ++o) {
              block[t][o] = hn::MulAdd(tap, values[o], block[t][o]);
            }
          }
        }
        QUATLIGHT_UNROLL for (size_t t = 0; t < kTaps; ++t) {
          QUATLIGHT_UNROLL for (size_t o = 0; o < kErrors; ++o) {
            if (t0 + t < taps.size() && o0 + o < errors.size()) {
              sums[(t0 + t) * errors.size() + o0 + o] += sum_of_lanes(block[t][o]);
            }
          }
        }
      }
    }
  }
}

void add_and_activate(float* row, const float* addend, Activation activation, int length) {
  for (ptrdiff_t x = 0; x < length; x += kLanes) {
    Vector value = addend ? load(row + x) + load(addend + x) : load(row + x);
    if (activation == Activation::relu) value = activate<Activation::relu>(value);
    if (activation == Activation::hardtanh) value = activate<Activation::hardtanh>(value);
    if (activation == Activation::tanh) value = activate<Activation::tanh>(value);
    store(value, row + x);
  }
}

void add_product(float* row, const float* first, const float* second, int length) {
  for (ptrdiff_t x = 0; x < length; x += kLanes) {
    store(hn::MulAdd(load(first + x), load(second + x), load(row + x)), row + x);
  }
}

float back_through_activation(float* errors, const float* results, Activation activation,
                              int length) {
  Vector sum = all(0);
  for (ptrdiff_t x = 0; x < length; x += kLanes) {
    const Vector result = load(results + x);
    Vector error = load(errors + x);
    if (activation == Activation::relu) error = hn::IfThenElseZero(result > all(0), error);
    if (activation == Activation::hardtanh) {
      error = hn::IfThenElseZero(hn::Abs(result) < all(1), error);
    }
    if (activation == Activation::tanh) error = error * hn::NegMulAdd(result, result, all(1));
    store(error, errors + x);
    sum = sum + error;
  }
  return sum_of_lanes(sum);
}

// Compilers vectorise these two with each target's best shuffle.
void split_pairs(const float* HWY_RESTRICT row, float* HWY_RESTRICT even, float* HWY_RESTRICT odd,
                 int pairs) {
  for (ptrdiff_t x = 0; x < pairs; ++x) {
    even[x] = row[2 * x];
    odd[x] = row[2 * x + 1];
  }
}

void merge_pairs(const float* HWY_RESTRICT even, const float* HWY_RESTRICT odd,
                 float* HWY_RESTRICT row, int pairs) {
  for (ptrdiff_t x = 0; x < pairs; ++x) {
    row[2 * x] = even[x];
    row[2 * x + 1] = odd[x];
  }
}

}  // namespace quatlight::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quatlight::kernels {

HWY_EXPORT(convolve);
void convolve(const Convolution& convolution) { HWY_DYNAMIC_DISPATCH(convolve)(convolution); }

HWY_EXPORT(correlate);
void correlate(std::span<const float* const> taps, std::span<const float* const> errors, int length,
               float* sums) {
  HWY_DYNAMIC_DISPATCH(correlate)(taps, errors, length, sums);
}

HWY_EXPORT(add_and_activate);
void add_and_activate(float* row, const float* addend, Activation activation, int length) {
  HWY_DYNAMIC_DISPATCH(add_and_activate)(row, addend, activation, length);
}

HWY_EXPORT(add_product);
void add_product(float* row, const float* first, const float* second, int length) {
  HWY_DYNAMIC_DISPATCH(add_product)(row, first, second, length);
}

HWY_EXPORT(back_through_activation);
float back_through_activation(float* errors, const float* results, Activation activation,
                              int length) {
  return HWY_DYNAMIC_DISPATCH(back_through_activation)(errors, results, activation, length);
}

HWY_EXPORT(split_pairs);
void split_pairs(const float* row, float* even, float* odd, int pairs) {
  HWY_DYNAMIC_DISPATCH(split_pairs)(row, even, odd, pairs);
}

HWY_EXPORT(merge_pairs);
void merge_pairs(const float* even, const float* odd, float* row, int pairs) {
  HWY_DYNAMIC_DISPATCH(merge_pairs)(even, odd, row, pairs);
}

}  // namespace quatlight::kernels
#endif
