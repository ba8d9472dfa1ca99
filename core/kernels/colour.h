// Colour arithmetic along a row. Those named as in core/colour/hsv.h are its fast twins.
// A result may be written over an operand.
#pragma once

#include "core/kernels/rows.h"

namespace quatlight::kernels {

void rgb_to_cone(const ConstRow3& colour, const Row3& cone, int length);
void cone_to_rgb(const ConstRow3& cone, const Row3& colour, int length);
void hsv_mean(const ConstRow3& first, const ConstRow3& second, const Row3& mean, int length);

// from + share (to - from), clamped to 0 to 1.
void blend(const ConstRow3& from, const ConstRow3& to, float share, const Row3& result, int length);

// Clamps the colour to 0 to 1, and keeps what was cut off.
void split_excess(const Row3& colour, const Row3& excess, int length);

}  // namespace quatlight::kernels
