#include "core/inference/lifter.h"

#include "core/kernels/stages.h"

namespace quatlight {

kernels::ConstRow3 Lifter::widened_row(int cell_row) {
  const ptrdiff_t stride = padded_length(length_);
  const int slot = cell_row % 3;
  float* first = widened_.data() + 3 * stride * slot;
  const kernels::Row3 fields{first, first + stride, first + 2 * stride};
  if (held_rows_[slot] != cell_row) {
    held_rows_[slot] = cell_row;
    for (int x = 0; x < length_; ++x) {
      const auto [cells, weights] = SplineTaps(x_ + x, photo_.width);
      for (int field = 0; field < 3; ++field) {
        const float* row = map_.curves.row(field, cell_row);
        const float middle = row[cells[1]];
        fields[field][x] =
            middle + weights[0] * (row[cells[0]] - middle) + weights[2] * (row[cells[2]] - middle);
      }
    }
  }
  return kernels::read_only(fields);
}

void Lifter::lift_row(int x, int y, int length, const kernels::Row3& colour, float* lift) {
  if (x != x_ || length != length_) {
    x_ = x;
    length_ = length;
    held_rows_.fill(-1);
    widened_.reserve(9 * padded_length(length));
  }
  const auto [cells, weights] = SplineTaps(y, photo_.height);
  kernels::lift_colours({{widened_row(cells[0]), widened_row(cells[1]), widened_row(cells[2])},
                         weights,
                         map_.balance},
                        colour, lift, length);
}

Lifted lift_image(const LightMap& map, Size photo, const Rect& area, const Image& part) {
  Lifter lifter(map, photo);
  Lifted lifted{Image(part.size()), std::vector<float>(part.size().area())};
  const ptrdiff_t stride = padded_length(part.width);
  std::vector<float> scratch(4 * stride);
  const kernels::Row3 colour{scratch.data(), &scratch[stride], &scratch[2 * stride]};
  float* lift = &scratch[3 * stride];
  for (int y = 0; y < part.height; ++y) {
    for (int c = 0; c < 3; ++c) std::copy_n(part.row(c, y), part.width, colour[c]);
    lifter.lift_row(area.x, area.y + y, part.width, colour, lift);
    for (int c = 0; c < 3; ++c) {
      std::transform(colour[c], colour[c] + part.width, lifted.colour.row(c, y),
                     [](float value) { return std::clamp(value, 0.0F, 1.0F); });
    }
    std::copy_n(lift, part.width, &lifted.lift[ptrdiff_t{y} * part.width]);
  }
  return lifted;
}

}  // namespace quatlight
