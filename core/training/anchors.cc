#include "core/training/anchors.h"

#include <algorithm>
#include <cmath>

#include "core/colour/hsv.h"

namespace quatlight {
namespace {

// Weights fall with a power of the distance, so that even the farthest colour has neighbours.
Rgb nearby_correction(const Rgb& colour, const std::vector<ToneSample>& known) {
  constexpr float kBlurSquared = 0.005F;
  Rgb sum{};
  float total = 0;
  for (const ToneSample& sample : known) {
    float spread = kBlurSquared;
    for (int channel = 0; channel < 3; ++channel) {
      const float distance = sample.input[ToneSample::kCentre + channel] - colour[channel];
      spread += distance * distance;
    }
    const float weight = 1 / (spread * spread * spread * spread);
    total += weight;
    for (int channel = 0; channel < 3; ++channel) sum[channel] += weight * sample.target[channel];
  }
  return {sum[0] / total, sum[1] / total, sum[2] / total};
}

struct Anchor {
  Rgb colour;
  Rgb target;
};

Anchor corrected_like_its_neighbours(const Rgb& colour, const std::vector<ToneSample>& known) {
  Anchor anchor{colour, nearby_correction(colour, known)};
  for (int channel = 0; channel < 3; ++channel) anchor.target[channel] += colour[channel];
  return anchor;
}

Anchor burnt_out(Rgb colour, const std::vector<ToneSample>& known, Random& random) {
  constexpr float kTiny = 1e-3F;
  float brightest = kTiny;
  float light_in = kTiny;
  float light_out = 0;
  for (const ToneSample& sample : known) {
    for (int channel = 0; channel < 3; ++channel) {
      brightest = std::max(brightest, sample.input[ToneSample::kCentre + channel]);
      light_in += sample.input[ToneSample::kCentre + channel];
      light_out += sample.target[channel];
    }
  }
  const float scale = random.log_uniform(brightest, 1) / (std::ranges::max(colour) + kTiny);
  Rgb target;
  for (int channel = 0; channel < 3; ++channel) {
    target[channel] = (colour[channel] *= scale) * light_out / light_in;
  }
  return {colour, target};
}

}  // namespace

void add_anchors(ToneSamples& samples, bool has_stages, Random& random) {
  const size_t count = samples.rgb.size() / 20;
  std::vector<ToneSample> known(2000);
  for (ToneSample& sample : known)
    sample = samples.rgb[random.below(static_cast<int>(samples.rgb.size()))];
  ToneInput input{Image({3, 3}), {}};
  Image good({3, 3});
  for (size_t made = 0; made < count; ++made) {
    const float grey = random.uniform();
    const float vividness = random.uniform();
    Rgb any;
    for (float& channel : any) channel = std::lerp(grey, random.uniform(), vividness);
    const auto [colour, target] =
        has_stages ? corrected_like_its_neighbours(any, known) : burnt_out(any, known, random);
    const std::array texture = known[made % known.size()].input;
    for (int channel = 0; channel < 3; ++channel) {
      for (int tap = 0; tap < 9; ++tap) {
        const float detail = texture[3 * tap + channel] - texture[ToneSample::kCentre + channel];
        input.colour.at(channel, tap % 3, tap / 3) =
            std::clamp(colour[channel] + detail, 0.0F, 1.0F);
      }
      good.at(channel, 1, 1) = target[channel];
    }
    input.lift.assign(9, std::max(random.uniform(-0.2F, 1), 0.0F));
    samples.draw(input, good, has_stages, 1, random);
  }
}

}  // namespace quatlight
