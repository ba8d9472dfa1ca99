// Short names for Highway's widest float vector. Highway includes this once for each target.
#if defined(QUATLIGHT_KERNELS_VECTOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef QUATLIGHT_KERNELS_VECTOR_INL_H
#undef QUATLIGHT_KERNELS_VECTOR_INL_H
#else
#define QUATLIGHT_KERNELS_VECTOR_INL_H
#endif

#include <hwy/highway.h>

#include "core/base/aligned_floats.h"

// Arrays of vectors stay in registers only if every loop over them is unrolled.
#define QUATLIGHT_UNROLL _Pragma("GCC unroll 16")

HWY_BEFORE_NAMESPACE();
namespace quatlight::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kLineFloats>;
using Vector = hn::Vec<Floats>;
constexpr ptrdiff_t kLanes = hn::MaxLanes(Floats());

HWY_INLINE Vector all(float value) { return hn::Set(Floats(), value); }
HWY_INLINE Vector load(const float* from) { return hn::LoadU(Floats(), from); }
HWY_INLINE void store(Vector value, float* to) { hn::StoreU(value, Floats(), to); }
HWY_INLINE Vector clamp(Vector value, Vector low, Vector high) {
  return hn::Min(hn::Max(value, low), high);
}
HWY_INLINE Vector clamp_to_unit(Vector value) { return clamp(value, all(0), all(1)); }
HWY_INLINE Vector mix(Vector from, Vector to, Vector share) {
  return hn::MulAdd(to - from, share, from);
}
HWY_INLINE float sum_of_lanes(Vector value) { return hn::GetLane(hn::SumOfLanes(Floats(), value)); }

// Stops the compiler from repeating an unaligned load in each instruction that uses it.
HWY_INLINE void keep_in_register([[maybe_unused]] Vector& value) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  asm("" : "+v"(value.raw));
#endif
}

}  // namespace quatlight::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
