// Floats that start on a cache line.
#pragma once

#include <cstddef>
#include <vector>

namespace quatlight {

// Floats in a cache line, and in the widest vector. Kernels work on whole vectors, so they may
// read and write up to this many past the end of a row.
constexpr int kLineFloats = 16;

// Room for `length` floats and a kernel's overrun: an odd number of lines, so that rows laid end
// to end do not share cache sets.
constexpr ptrdiff_t padded_length(ptrdiff_t length) {
  return (((length + kLineFloats - 1) / kLineFloats + 1) | 1) * kLineFloats;
}

class AlignedFloats {
 public:
  void assign_zeros(size_t count) { lines_.assign(lines_for(count), {}); }
  // Never shrinks, and leaves whatever values were there.
  void reserve(size_t count) {
    if (lines_.size() < lines_for(count)) assign_zeros(count);
  }
  float* data() { return reinterpret_cast<float*>(lines_.data()); }
  const float* data() const { return reinterpret_cast<const float*>(lines_.data()); }

 private:
  struct alignas(kLineFloats * sizeof(float)) Line {
    float values[kLineFloats];
  };
  static size_t lines_for(size_t count) { return (count + kLineFloats - 1) / kLineFloats; }

  std::vector<Line> lines_;
};

}  // namespace quatlight
