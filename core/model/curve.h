// The curve with which the light stage brightens a pixel, and the scales that tie the noise network
// to it. Model files depend on all of this, so it changes only with their format version.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace quatlight {

// Three steps on each channel: a toe that reopens crushed shadows, a gain with a soft shoulder, and
// a bend. Black and white stay where they are, the curve rises everywhere, and with
// gain * bend >= 1 it darkens nothing.
struct Curve {
  static constexpr float kToeReach = 0.045F;  // on the scale of the result

  float gain = 1;
  float bend = 1;  // over 1 favours the shadows; under 1 adds contrast
  float toe = 0;   // the extra slope at black

  float toe_width() const { return kToeReach / (gain * bend); }
  float toe_factor(float level) const {
    return 1 + toe * toe_width() * (1 - level) / (level + toe_width());
  }
  // `balance` is the share by which this channel gets more of the added light than the others.
  float bend_for(float balance) const { return bend + balance * (bend - 1 / gain); }
  float shoulder(float toed) const { return std::sqrt(1 + (gain * gain - 1) * toed * toed); }
  float denominator(float toed, float balance) const {
    return shoulder(toed) + (bend_for(balance) - 1) * gain * toed;
  }
  // What a channel of this level, from 0 to 1, is multiplied by.
  float factor(float level, float balance) const {
    return toe_factor(level) * gain * bend_for(balance) /
           denominator(level * toe_factor(level), balance);
  }
};

// This share of the input stays in the result, so that highlights keep their gradation.
constexpr float kInputShare = 0.08F;

struct LiftedPixel {
  std::array<float, 3> colour;
  float lift;  // the share of its light that was added, in the channel where that is least
};

// Channels over 1 are kept, and negative ones mirror the positive.
inline LiftedPixel lift_pixel(const Curve& curve, const std::array<float, 3>& balance,
                              const std::array<float, 3>& colour) {
  LiftedPixel lifted{colour, 1};
  for (int c = 0; c < 3; ++c) {
    const float factor =
        std::lerp(curve.factor(std::min(std::abs(colour[c]), 1.0F), balance[c]), 1.0F, kInputShare);
    lifted.colour[c] *= factor;
    lifted.lift = std::clamp(1 - 1 / factor, 0.0F, lifted.lift);
  }
  return lifted;
}

// The noise network works on brightness and two colour differences, where split activations can
// treat grain and coloured blotches apart. The rows are orthonormal.
constexpr std::array<std::array<float, 3>, 3> kOpponentAxes{
    {{0.57735027F, 0.57735027F, 0.57735027F},
     {0.70710678F, 0, -0.70710678F},
     {0.40824829F, -0.81649658F, 0.40824829F}}};
// It reads (kNoiseLevelScale √(the lifted noise) - 1, kNoiseColourScale (RGB - ½) on those axes).
constexpr float kNoiseLevelScale = 8;
constexpr float kNoiseColourScale = 4;
// Its result is added with this weight, less where little light was added.
constexpr float kCorrectionScale = 0.125F;
constexpr float kLiftForFullCorrection = 0.25F;

inline float correction_weight(float lift) {
  return kCorrectionScale * std::min(lift / kLiftForFullCorrection, 1.0F);
}

}  // namespace quatlight
