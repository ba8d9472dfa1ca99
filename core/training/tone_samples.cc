#include "core/training/tone_samples.h"

#include <algorithm>

#include "core/colour/hsv.h"
#include "core/metrics/metrics.h"

namespace quatlight {
namespace {

Rgb pixel_at(const Image& image, int x, int y) {
  return {image.at(0, x, y), image.at(1, x, y), image.at(2, x, y)};
}

Rgb clip(Rgb colour) {
  for (float& channel : colour) channel = std::clamp(channel, 0.0F, 1.0F);
  return colour;
}

Rgb as_it_is(const Rgb& colour) { return colour; }

ToneSample sample_at(const ToneInput& input, const Image& good, int x, int y, bool has_stages,
                     Rgb (*encode)(const Rgb&)) {
  ToneSample sample{{}, encode(clip(pixel_at(good, x, y)))};
  // Of the cone, only the value has a fixed range.
  for (int component = 0; component < (encode == as_it_is ? 3 : 1); ++component) {
    const float target = sample.target[component];
    sample.clipped[component] = static_cast<float>((target == 1) - (target == 0));
  }
  auto next = sample.input.begin();
  for (int tap = 0; tap < 9; ++tap) {
    const Rgb pixel = encode(pixel_at(input.colour, x + tap % 3 - 1, y + tap / 3 - 1));
    next = std::ranges::copy(pixel, next).out;
  }
  for (int component = 0; has_stages && component < 3; ++component) {
    sample.input[ToneSample::kLift + component] = input.lift[y * good.width + x];
    sample.target[component] -= sample.input[ToneSample::kCentre + component];
  }
  return sample;
}

}  // namespace

Image darkened_as_in_paper(Image photo) {
  for (float& sample : photo.samples) sample *= 0.2F;
  return rounded_to_8_bits(std::move(photo));
}

void ToneSamples::draw(const ToneInput& input, const Image& good, bool has_stages, int count,
                       Random& random) {
  for (int drawn = 0; drawn < count; ++drawn) {
    const int x = 1 + random.below(good.width - 2);
    const int y = 1 + random.below(good.height - 2);
    rgb.push_back(sample_at(input, good, x, y, has_stages, as_it_is));
    hsv.push_back(sample_at(input, good, x, y, has_stages, rgb_to_cone));
  }
}

ToneSamples ToneSamples::take_every(size_t period) {
  ToneSamples kept;
  ToneSamples taken;
  for (size_t at = 0; at < rgb.size(); ++at) {
    ToneSamples& set = at % period == 0 ? taken : kept;
    set.rgb.push_back(rgb[at]);
    set.hsv.push_back(hsv[at]);
  }
  *this = std::move(kept);
  return taken;
}

}  // namespace quatlight
