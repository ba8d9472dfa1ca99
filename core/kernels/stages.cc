#include "core/kernels/stages.h"

#include "core/model/curve.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/stages.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace quatlight::kernels::HWY_NAMESPACE {

HWY_INLINE Vector interpolate(const CurveRow& curves, int parameter, ptrdiff_t x) {
  // As differences from the middle row, so that an even map is reproduced exactly.
  const Vector middle = load(curves.rows[1][parameter] + x);
  return hn::MulAdd(
      load(curves.rows[0][parameter] + x) - middle, all(curves.weights[0]),
      hn::MulAdd(load(curves.rows[2][parameter] + x) - middle, all(curves.weights[2]), middle));
}

void lift_colours(CurveRow curves, Row3 colour, float* lift, int length) {
  for (ptrdiff_t x = 0; x < length; x += kLanes) {
    const Vector gain = interpolate(curves, 0, x);
    const Vector bend = interpolate(curves, 1, x);
    const Vector saturation = interpolate(curves, 2, x);
    const Vector quadratic = hn::MulSub(gain, gain, all(1));
    const Vector linear = (bend - all(1)) * gain;
    const Vector at_black = gain * bend;
    Vector values[3];
    Vector factors[3];
    Vector peak = all(0);
    Vector brightest = mix(at_black, all(1), all(kInputShare));
    QUATLIGHT_UNROLL for (int c = 0; c < 3; ++c) {
      values[c] = load(colour[c] + x);
      const Vector level = hn::Min(hn::Abs(values[c]), all(1));
      const Vector shoulder = hn::Sqrt(hn::MulAdd(quadratic, level * level, all(1)));
      factors[c] = mix(at_black / hn::MulAdd(linear, level, shoulder), all(1), all(kInputShare));
      brightest = hn::IfThenElse(values[c] > peak, factors[c], brightest);
      peak = hn::Max(peak, values[c]);
    }
    QUATLIGHT_UNROLL for (int c = 0; c < 3; ++c) {
      store(values[c] * mix(factors[c], brightest, saturation), colour[c] + x);
    }
    store(hn::Max(all(1) - all(1) / brightest, all(0)), lift + x);
  }
}

void encode_for_noise(ConstRow3 colour, const float* lift, float noise, float* level, Row3 encoded,
                      int length) {
  for (ptrdiff_t x = 0; x < length; x += kLanes) {
    const Vector lifted_noise = all(noise) / (all(1) - load(lift + x));
    store(hn::MulSub(hn::Sqrt(lifted_noise), all(kNoiseLevelScale), all(1)), level + x);
    QUATLIGHT_UNROLL for (int c = 0; c < 3; ++c) {
      store((load(colour[c] + x) - all(0.5F)) * all(kNoiseColourScale), encoded[c] + x);
    }
  }
}

void correct_noise(ConstRow3 colour, const float* lift, ConstRow3 correction, float amount,
                   Row3 result, int length) {
  for (ptrdiff_t x = 0; x < length; x += kLanes) {
    const Vector weight = hn::Min(load(lift + x) * all(1 / kLiftForFullCorrection), all(1)) *
                          all(amount * kCorrectionScale);
    QUATLIGHT_UNROLL for (int c = 0; c < 3; ++c) {
      store(clamp_to_unit(hn::MulAdd(load(correction[c] + x), weight, load(colour[c] + x))),
            result[c] + x);
    }
  }
}

}  // namespace quatlight::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quatlight::kernels {

HWY_EXPORT(lift_colours);
void lift_colours(const CurveRow& curves, const Row3& colour, float* lift, int length) {
  HWY_DYNAMIC_DISPATCH(lift_colours)(curves, colour, lift, length);
}

HWY_EXPORT(encode_for_noise);
void encode_for_noise(const ConstRow3& colour, const float* lift, float noise, float* level,
                      const Row3& encoded, int length) {
  HWY_DYNAMIC_DISPATCH(encode_for_noise)(colour, lift, noise, level, encoded, length);
}

HWY_EXPORT(correct_noise);
void correct_noise(const ConstRow3& colour, const float* lift, const ConstRow3& correction,
                   float amount, const Row3& result, int length) {
  HWY_DYNAMIC_DISPATCH(correct_noise)(colour, lift, correction, amount, result, length);
}

}  // namespace quatlight::kernels
#endif
