#include "tests/benchmarks/fma_peak.h"

#include "tests/benchmarks/timing.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/benchmarks/fma_peak.cc"
#include <hwy/foreach_target.h>

#include "core/kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace quatlight::kernels::HWY_NAMESPACE {

// Returns how many it did.
double multiply_add(volatile float* opaque) {
  // Enough independent sums to hide the latency, and few enough for AVX2's registers.
  constexpr int kSums = 12;
  constexpr int kSteps = 100'000;
  const Vector factor = all(*opaque);
  Vector sums[kSums];
  QUATLIGHT_UNROLL
  for (Vector& sum : sums) sum = all(*opaque);
  for (int step = 0; step < kSteps; ++step) {
    QUATLIGHT_UNROLL
    for (Vector& sum : sums) sum = hn::MulAdd(sum, factor, factor);
  }
  QUATLIGHT_UNROLL
  for (const Vector& sum : sums) *opaque = sum_of_lanes(sum);
  return double{kSums} * kSteps * kLanes;
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace quatlight::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quatlight::kernels {
HWY_EXPORT(multiply_add);
HWY_EXPORT(target_name);
}  // namespace quatlight::kernels

namespace quatlight::benchmarks {

using namespace kernels;

double fma_peak() {
  double count = 0;
  const double seconds = least_seconds_for([&] {
    volatile float half = 0.5F;
    count = HWY_DYNAMIC_DISPATCH(multiply_add)(&half);
  });
  return count / seconds;
}

const char* simd_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace quatlight::benchmarks
#endif
