#include "core/colour/hsv.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace quatlight {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

float wrapped(float turns) { return turns - std::floor(turns); }

float hue_towards(float y, float x) { return wrapped(std::atan2(y, x) / kTurn); }

Cone to_cone(const Hsv& colour) {
  return {colour.value, colour.chroma * std::sin(kTurn * colour.hue),
          colour.chroma * std::cos(kTurn * colour.hue)};
}

// The chroma that the colour's saturation gives at `value`. It at most doubles: near black,
// saturation is mostly noise.
float chroma_at(const Hsv& colour, float value) {
  return value > 0 ? colour.chroma * value / std::max(colour.value, value / 2) : colour.chroma;
}

Image converted(Image picture, Rgb (*convert)(const Rgb&)) {
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      const Rgb pixel = convert({picture.at(0, x, y), picture.at(1, x, y), picture.at(2, x, y)});
      for (int channel = 0; channel < 3; ++channel) picture.at(channel, x, y) = pixel[channel];
    }
  }
  return picture;
}

}  // namespace

Hsv to_hsv(const Rgb& colour) {
  const auto [red, green, blue] = colour;
  const float value = std::max({red, green, blue});
  const float chroma = value - std::min({red, green, blue});
  if (chroma == 0) return {0, 0, value};
  float sixths = 4 + (red - green) / chroma;
  if (value == green) sixths = 2 + (blue - red) / chroma;
  if (value == red) sixths = (green - blue) / chroma;
  return {wrapped(sixths / 6), chroma, value};
}

Rgb to_rgb(const Hsv& colour) {
  const auto channel = [&](float own_hue) {
    const float sixths_away = 6 * std::abs(wrapped(colour.hue - own_hue + 0.5F) - 0.5F);
    return colour.value - colour.chroma * std::clamp(sixths_away - 1, 0.0F, 1.0F);
  };
  return {channel(0), channel(1.0F / 3), channel(2.0F / 3)};
}

Cone rgb_to_cone(const Rgb& colour) { return to_cone(to_hsv(colour)); }

Rgb cone_to_rgb(const Cone& point) {
  const auto [z, y, x] = point;
  return to_rgb({hue_towards(y, x), std::hypot(x, y), z});
}

Image rgb_to_cone(Image picture) { return converted(std::move(picture), rgb_to_cone); }

Image cone_to_rgb(Image picture) { return converted(std::move(picture), cone_to_rgb); }

Rgb rgb_mean(const Rgb& first, const Rgb& second) {
  return {(first[0] + second[0]) / 2, (first[1] + second[1]) / 2, (first[2] + second[2]) / 2};
}

Rgb hsv_mean(const Rgb& first, const Rgb& second) {
  const Hsv one = to_hsv(first);
  const Hsv other = to_hsv(second);
  const Cone one_point = to_cone(one);
  const Cone other_point = to_cone(other);
  const float value = (one.value + other.value) / 2;
  return to_rgb({hue_towards(one_point[1] + other_point[1], one_point[2] + other_point[2]),
                 (chroma_at(one, value) + chroma_at(other, value)) / 2, value});
}

}  // namespace quatlight
