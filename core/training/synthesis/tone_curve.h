// A camera's curve from linear light, where 1 fills the sensor, to the value that it saves.
#pragma once

#include <array>

#include "core/base/random.h"
#include "core/image/image.h"

namespace quatlight::synthesis {

class ToneCurve {
 public:
  // The defaults give sRGB's curve.
  struct Shape {
    float toe_slope = 1;  // at black, against the mid-tones'
    float toe_end = 0.02F;
    float shoulder = 0;
    float gamma = 1;  // on top of sRGB's
  };

  explicit ToneCurve(const Shape& shape);
  static ToneCurve random(Random& random);

  // Channel by channel, as cameras do, so a toe saturates colours and a shoulder pales them.
  Image encode(const Image& linear, float exposure = 1) const;
  Image decode(const Image& encoded) const;

  // The exposure at which `encode` gives about this mean.
  float exposure_for_mean(const Image& linear, float mean) const;

 private:
  static constexpr int steps = 256;
  // Light is tabulated by its square root, which spaces the shadows well.
  using Table = std::array<float, steps + 2>;

  static void look_up(const Table& table, std::vector<float>& values);

  Table value_by_root_;
  Table root_by_value_;
};

}  // namespace quatlight::synthesis
