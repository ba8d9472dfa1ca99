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

// Turns the network's output at one place into a curve.
class CurveDecoder {
 public:
  using Outputs = std::array<float, 3>;  // the parts e, i and j

  explicit CurveDecoder(const Image& thumbnail, float strength = 1);

  Curve curve(const Outputs& outputs) const;
  // From the loss's slopes by a curve's fields to those by the outputs, at strength 1.
  Outputs pull_back(const Outputs& outputs, const Curve& slopes) const;

 private:
  float log_gain(float output) const;

  float plain_log_gain_;
  float most_log_gain_;
  float strength_;
};

// The three neighbouring cells of the map that a pixel takes its curve from: a quadratic B-spline,
// which leaves no creases in a sky.
struct SplineTaps {
  SplineTaps(int pixel, int photo_length);

  std::array<int, 3> cells;
  std::array<float, 3> weights;
};

// The curves' three fields, as the channels of a picture of kLightMapSide squared.
Image curves_of(const Planes& outputs, int picture, const CurveDecoder& decoder);

Image light_map(const LoweredNetwork& light, const Image& thumbnail, float strength = 1);

// False if the map leaves every pixel as it is.
bool adds_light(const Image& map);

}  // namespace quatlight
