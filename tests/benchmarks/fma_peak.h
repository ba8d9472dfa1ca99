#pragma once

namespace quatlight::benchmarks {

// Multiply-adds per second on one core, in registers alone, on Highway's chosen target.
double fma_peak();

const char* simd_target();

}  // namespace quatlight::benchmarks
