// The curve with which the light stage brightens a pixel, and the scales that tie the noise network
// to it. Model files depend on all of this, so it changes only with their format version.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace quatlight {

// A gain with a soft shoulder, followed by a bend. Black and white stay where they are, the curve
// rises everywhere, and with gain * bend >= 1 it darkens nothing.
struct Curve {
  float gain = 1;
  float bend = 1;        // over 1 favours the shadows; under 1 adds contrast
  float saturation = 0;  // 0 treats each channel alone; 1 gives all the brightest one's factor

  // What a channel of this size, from 0 to 1, is multiplied by.
  float factor(float level) const { return gain * bend / denominator(level); }
  float shoulder(float level) const { return std::sqrt(1 + (gain * gain - 1) * level * level); }
  float denominator(float level) const { return shoulder(level) + (bend - 1) * gain * level; }
};

// This share of the input stays in the result, so that highlights keep their gradation.
constexpr float kInputShare = 0.04F;

struct LiftedPixel {
  std::array<float, 3> colour;
  float lift;  // the share of the brightest channel's light that was added
};

// Channels over 1 are kept, and negative ones mirror the positive.
inline LiftedPixel lift_pixel(const Curve& curve, std::array<float, 3> colour) {
  const auto factor = [&](float value) {
    return std::lerp(curve.factor(std::min(std::abs(value), 1.0F)), 1.0F, kInputShare);
  };
  const float brightest = factor(std::max({colour[0], colour[1], colour[2], 0.0F}));
  for (float& value : colour) value *= std::lerp(factor(value), brightest, curve.saturation);
  return {colour, std::max(0.0F, 1 - 1 / brightest)};
}

// The noise network reads (kNoiseLevelScale √(the lifted noise) - 1, kNoiseColourScale (RGB - ½)).
constexpr float kNoiseLevelScale = 8;
constexpr float kNoiseColourScale = 4;
// Its result is added with this weight, less where little light was added.
constexpr float kCorrectionScale = 0.125F;
constexpr float kLiftForFullCorrection = 0.25F;

inline float correction_weight(float lift) {
  return kCorrectionScale * std::min(lift / kLiftForFullCorrection, 1.0F);
}

}  // namespace quatlight
