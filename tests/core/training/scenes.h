// Generated stand-ins for photos.
#pragma once

#include <algorithm>

#include "core/base/random.h"
#include "core/image/image.h"

namespace quatlight {

// Overlapping coloured cards of all sizes, with soft edges.
inline Image card_scene(Size size, uint64_t seed) {
  Random random(seed);
  Image scene({2 * size.width, 2 * size.height}, 0.5F);
  for (int card = 0; card < 300; ++card) {
    const int side = 6 + 4 * scene.width / (8 + card);
    const Rect area = Rect{random.below(scene.width), random.below(scene.height), 0, 0}
                          .grown(side / 2)
                          .intersection(Rect::of(scene.size()));
    const float brightness = random.uniform(0.1F, 0.95F);
    for (int channel = 0; channel < 3; ++channel) {
      const float value = brightness * random.uniform(0.5F, 1);
      for (int y = area.y; y < area.bottom(); ++y)
        std::fill_n(scene.row(channel, y) + area.x, area.width, value);
    }
  }
  return resize(scene, size);
}

// Warmer, and with more contrast.
inline Image graded(Image picture) {
  constexpr std::array kGains{1.08F, 1.0F, 0.85F};
  for (size_t at = 0; at < picture.samples.size(); ++at) {
    const float value =
        std::clamp(picture.samples[at] * kGains[at / picture.size().area()], 0.0F, 1.0F);
    picture.samples[at] = std::lerp(value, value * value * (3 - 2 * value), 0.6F);
  }
  return picture;
}

}  // namespace quatlight
