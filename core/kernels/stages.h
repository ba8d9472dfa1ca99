// What the light and noise stages do to each pixel: the fast twins of core/model/curve.h.
#pragma once

#include "core/kernels/rows.h"

namespace quatlight::kernels {

// The curves along a row, as a weighted sum of three rows of (gain, bend, toe).
struct CurveRow {
  std::array<ConstRow3, 3> rows;
  std::array<float, 3> weights;
  std::array<float, 3> balance;
};

// In place.
void lift_colours(const CurveRow& curves, const Row3& colour, float* lift, int length);

// `noise` is the photo's own, before the lift.
void encode_for_noise(const ConstRow3& colour, const float* lift, float noise, float* level,
                      const Row3& encoded, int length);

// Clamps the result to 0 to 1.
void correct_noise(const ConstRow3& colour, const float* lift, const ConstRow3& correction,
                   float amount, const Row3& result, int length);

}  // namespace quatlight::kernels
