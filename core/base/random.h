// Seeded random numbers. The standard's distributions differ between libraries, so a recipe that
// used them would not repeat.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

namespace quatlight {

// SplitMix64. Cheap to seed, so each sample of a run can have a stream of its own.
class Random {
 public:
  explicit Random(uint64_t seed, uint64_t stream = 0) : state_(seed) {
    state_ = bits() ^ stream;
    state_ = bits();
  }

  uint64_t bits() {
    uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  // From 0 to `count - 1`.
  int below(int count) { return static_cast<int>((bits() >> 32) * count >> 32); }
  float uniform() { return static_cast<float>(bits() >> 40) * 0x1p-24F; }
  float uniform(float low, float high) { return low + (high - low) * uniform(); }
  float log_uniform(float low, float high) { return low * std::pow(high / low, uniform()); }
  bool chance(float probability) { return uniform() < probability; }

  float normal() {
    const float radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(2 * std::numbers::pi_v<float> * uniform());
  }

 private:
  uint64_t state_;
};

}  // namespace quatlight
