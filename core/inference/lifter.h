// Applies a light map to rows of a photo. One thread at a time; it borrows the map.
#pragma once

#include <array>

#include "core/base/aligned_floats.h"
#include "core/inference/light_map.h"
#include "core/kernels/rows.h"

namespace quatlight {

class Lifter {
 public:
  Lifter(const LightMap& map, Size photo) : map_(map), photo_(photo) {}

  // In place, from pixel (x, y) on. Rows that start and end alike are the quickest.
  void lift_row(int x, int y, int length, const kernels::Row3& colour, float* lift);

 private:
  kernels::ConstRow3 widened_row(int cell_row);

  const LightMap& map_;
  Size photo_;
  int x_ = 0;
  int length_ = 0;
  std::array<int, 3> held_rows_{};
  AlignedFloats widened_;
};

// A picture after the light stage, from 0 to 1.
struct Lifted {
  Image colour;
  std::vector<float> lift;
};

// `part` is the `area` of a photo of size `photo`.
Lifted lift_image(const LightMap& map, Size photo, const Rect& area, const Image& part);

}  // namespace quatlight
