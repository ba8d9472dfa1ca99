// Between hosts' interleaved pixels and planar floats. The hosts' memory is never overrun.
#pragma once

#include "core/image/pixels.h"
#include "core/kernels/rows.h"

namespace quatlight::kernels {

// What is not a number becomes 0, and infinities become finite. `alpha` may be null, and is only
// written for a format that has it.
void unpack(const std::byte* pixels, PixelFormat format, int length, const Row3& colour,
            float* alpha = nullptr);

// Alpha is copied from `original`, which has the same format.
void pack(const ConstRow3& colour, const std::byte* original, PixelFormat format, int length,
          std::byte* pixels);

}  // namespace quatlight::kernels
