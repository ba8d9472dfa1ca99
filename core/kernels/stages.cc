#include "core/kernels/stages.h"

#include <limits>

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
    const Vector quadratic = hn::MulSub(gain, gain, all(1));
    const Vector total = gain * bend;
    const Vector toe_width = all(Curve::kToeReach) / total;
    const Vector toe = interpolate(curves, 2, x) * toe_width;
    Vector least = all(std::numeric_limits<float>::max());
    QUATLIGHT_UNROLL for (int c = 0; c < 3; ++c) {
      const Vector value = load(colour[c] + x);
      const Vector level = hn::Min(hn::Abs(value), all(1));
      const Vector toe_factor = all(1) + hn::NegMulAdd(toe, level, toe) / (level + toe_width);
      const Vector toed = level * toe_factor;
      const Vector slope = hn::MulAdd(total - all(1), all(curves.balance[c]), total);
      const Vector shoulder = hn::Sqrt(hn::MulAdd(quadratic, toed * toed, all(1)));
      const Vector factor = mix(toe_factor * slope / hn::MulAdd(slope - gain, toed, shoulder),
                                all(1), all(kInputShare));
      store(value * factor, colour[c] + x);
      least = hn::Min(least, factor);
    }
    store(hn::Max(all(1) - all(1) / least, all(0)), lift + x);
  }
}

void encode_for_noise(ConstRow3 colour, const float* lift, float noise, float* level, Row3 encoded,
                      int length) {
  for (ptrdiff_t x = 0; x < length; x += kLanes) {
    const Vector lifted_noise = all(noise) / (all(1) - load(lift + x));
    store(hn::MulSub(hn::Sqrt(lifted_noise), all(kNoiseLevelScale), all(1)), level + x);
    Vector centred[3];
    QUATLIGHT_UNROLL for (int c = 0; c < 3; ++c) centred[c] = load(colour[c] + x) - all(0.5F);
    QUATLIGHT_UNROLL for (int axis = 0; axis < 3; ++axis) {
      Vector sum = all(0);
      QUATLIGHT_UNROLL for (int c = 0; c < 3; ++c) {
        sum = hn::MulAdd(centred[c], all(kNoiseColourScale * kOpponentAxes[axis][c]), sum);
      }
      store(sum, encoded[axis] + x);
    }
  }
}

void correct_noise(ConstRow3 colour, const float* lift, ConstRow3 correction, float amount,
                   Row3 result, int length) {
  for (ptrdiff_t x = 0; x < length; x += kLanes) {
    const Vector weight = hn::Min(load(lift + x) * all(1 / kLiftForFullCorrection), all(1)) *
                          all(amount * kCorrectionScale);
    QUATLIGHT_UNROLL for (int c = 0; c < 3; ++c) {
      Vector sum = all(0);
      QUATLIGHT_UNROLL for (int axis = 0; axis < 3; ++axis) {
        sum = hn::MulAdd(load(correction[axis] + x), all(kOpponentAxes[axis][c]), sum);
      }
      store(clamp_to_unit(hn::MulAdd(sum, weight, load(colour[c] + x))), result[c] + x);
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
