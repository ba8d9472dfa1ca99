// The kinds of picture that `photo` is taught with.
#pragma once

#include "core/training/camera.h"
#include "pretrained/recipe/photo_data.h"

namespace quatlight::recipe {

enum class Lesson {
  real,      // a real pair; it has no `clean` picture
  darkened,  // a good photo, relit and underexposed
  bracket,   // an underexposed frame of a real HDR scene
  low_key,   // a photo that was dark to begin with
  floodlit,  // a lit subject against a night that is black, and should stay dark
  good,      // to be left alone
  gradient,  // a smooth ramp, grey or tinted, dark or not
};

// A square picture of this side, freshly cropped and varied. With flaws, a real pair is cropped at
// its own resolution, so that its noise stays real; without, it is reduced.
Shot draw_shot(const PhotoSet& photos, Lesson lesson, int side, Flaws flaws, Random& random);

// Black and white stay; above 1 brightens.
void bend(Image& image, float by);

struct Share {
  Lesson lesson;
  float share;
};

Lesson draw_lesson(std::initializer_list<Share> mix, Random& random);

}  // namespace quatlight::recipe
