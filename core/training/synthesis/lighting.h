// The ways in which a dark scene's light differs from a well-lit photo's.
#pragma once

#include <array>
#include <vector>

#include "core/base/random.h"
#include "core/training/synthesis/plane.h"

namespace quatlight::synthesis {

// A bulb or a lit window, with its glow. Lengths are in pixels.
struct Lamp {
  float x;
  float y;
  float half_width;
  float half_height;
  bool is_round;
  float glow;                   // just outside it, as a share of its own light
  std::array<float, 3> colour;  // linear; 1 is the dark frame's white
};

std::vector<Lamp> random_lamps(Size size, Random& random);

// `glow_gain` is how much the exposure lifts the glow.
void add_lamps(Image& linear, const std::vector<Lamp>& lamps, float glow_gain);

// Each of these is the share of the light that is left at each pixel, up to 1.
Plane uneven_light(Size size, Random& random);
Plane pools_of_light(Size size, const std::vector<Lamp>& lamps, Random& random);
// Dark regions get darker, along the photo's own edges: local tone mapping, undone.
Plane backlight(const Plane& luma, Random& random);

// A gain of 1 to `most`, which gives clipped highlights back the light that they lost.
Plane highlight_gain(const Plane& luma, float most);

void multiply(Image& linear, const Plane& gain);

}  // namespace quatlight::synthesis
