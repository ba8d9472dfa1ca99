// The light stage: from a photo's thumbnail to a coarse, smooth map of curves. Each curve treats
// dark and bright pixels differently, so the light follows the photo's own edges.
#pragma once

#include <array>

#include "core/inference/survey.h"
#include "core/model/curve.h"
#include "core/network/lowering.h"
#include "core/network/planes.h"

namespace quatlight {

constexpr int kLightMapSide = kThumbnailSide / 4;

// Writes the light network's input for one picture of a batch.
void encode_thumbnail(const Image& thumbnail, Planes& input, int picture);

struct LightMap {
  Image curves;  // kLightMapSide squared, with a Curve's three fields as its channels
  std::array<float, 3> balance{};  // for each colour channel, the same all over the photo

  // False if it leaves every pixel as it is.
  bool adds_light() const;
};

// Turns the network's output into a map. Its parts e, i and j give each place's curve, and the mean
// of k says how much of the photo's colour cast to take out.
class MapDecoder {
 public:
  explicit MapDecoder(const Image& thumbnail, float strength = 1);

  LightMap decode(const Planes& outputs, int picture) const;
  // From the loss's slopes by a map's numbers to those by the outputs, at strength 1.
  void pull_back(const Planes& outputs, int picture, const LightMap& slopes, Planes& errors) const;

 private:
  using Outputs = std::array<float, 3>;

  float log_gain(float output) const;
  Curve curve(const Outputs& outputs) const;
  Outputs pull_back(const Outputs& outputs, const Curve& slopes) const;

  float plain_log_gain_;
  float most_log_gain_;
  float strength_;
  std::array<float, 3> grey_world_balance_{};
};

// The three neighbouring cells of the map that a pixel takes its curve from: a quadratic B-spline,
// which leaves no creases in a sky.
struct SplineTaps {
  SplineTaps(int pixel, int photo_length);

  std::array<int, 3> cells;
  std::array<float, 3> weights;
};

LightMap light_map(const LoweredNetwork& light, const Image& thumbnail, float strength = 1);

}  // namespace quatlight
