#include "core/training/tone_samples.h"

#include <algorithm>

#include "core/colour/hsv.h"

namespace quatlight {
namespace {

Rgb nearest_pixel(const Image& image, int x, int y) {
  x = std::clamp(x, 0, image.width - 1);
  y = std::clamp(y, 0, image.height - 1);
  return {image.at(0, x, y), image.at(1, x, y), image.at(2, x, y)};
}

Rgb as_it_is(const Rgb& colour) { return colour; }

ToneSample sample_at(const ToneInput& input, const Image& good, int x, int y, bool has_stages,
                     Rgb (*encode)(const Rgb&)) {
  constexpr int kCentre = 3 * 4;
  constexpr int kLift = 3 * 9;
  ToneSample sample{{}, encode(nearest_pixel(good, x, y))};
  auto next = sample.input.begin();
  for (int tap = 0; tap < 9; ++tap) {
    const Rgb pixel = encode(nearest_pixel(input.colour, x + tap % 3 - 1, y + tap / 3 - 1));
    next = std::ranges::copy(pixel, next).out;
  }
  for (int component = 0; has_stages && component < 3; ++component) {
    sample.input[kLift + component] = input.lift[y * good.width + x];
    sample.target[component] -= sample.input[kCentre + component];
  }
  return sample;
}

}  // namespace

void ToneSamples::draw(const ToneInput& input, const Image& good, const Rect& area, bool has_stages,
                       int count, Random& random) {
  for (int drawn = 0; drawn < count; ++drawn) {
    const int x = area.x + random.below(area.width);
    const int y = area.y + random.below(area.height);
    rgb.push_back(sample_at(input, good, x, y, has_stages, as_it_is));
    hsv.push_back(sample_at(input, good, x, y, has_stages, rgb_to_cone));
  }
}

}  // namespace quatlight
