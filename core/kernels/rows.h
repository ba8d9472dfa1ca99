// One row of a planar picture. Kernels may overrun these as aligned_floats.h says.
#pragma once

#include <array>

namespace quatlight::kernels {

using Row3 = std::array<float*, 3>;
using ConstRow3 = std::array<const float*, 3>;

inline ConstRow3 read_only(const Row3& row) { return {row[0], row[1], row[2]}; }

}  // namespace quatlight::kernels
