// What the probes share.
#pragma once

#include <hwy/targets.h>

#include <algorithm>
#include <chrono>
#include <limits>

namespace quatlight::benchmarks {

template <typename Work>
double seconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// The quickest of the runs that fit in a third of a second. It is the one least disturbed.
template <typename Work>
double least_seconds_for(const Work& work) {
  work();
  double least = std::numeric_limits<double>::infinity();
  for (double spent = 0; spent < 0.33;) {
    const double seconds = seconds_for(work);
    least = std::min(least, seconds);
    spent += seconds;
  }
  return least;
}

// Highway numbers its better targets lower. It is a shared library, so this binds modules too.
inline void stop_at_avx2() { hwy::DisableTargets(HWY_AVX2 - 1); }

}  // namespace quatlight::benchmarks
