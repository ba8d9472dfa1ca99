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

}  // namespace

void add_anchors(ToneSamples& samples, int count, Random& random) {
  std::vector<ToneSample> known(2000);
  for (ToneSample& sample : known)
    sample = samples.rgb[random.below(static_cast<int>(samples.rgb.size()))];
  ToneInput input{Image({3, 3}), {}};
  Image good({3, 3});
  for (int made = 0; made < count; ++made) {
    const float grey = random.uniform();
    const float vividness = random.uniform();
    Rgb colour;
    for (float& channel : colour) channel = std::lerp(grey, random.uniform(), vividness);
    const Rgb correction = nearby_correction(colour, known);
    const std::array texture = known[made % known.size()].input;
    for (int channel = 0; channel < 3; ++channel) {
      for (int tap = 0; tap < 9; ++tap) {
        const float detail = texture[3 * tap + channel] - texture[ToneSample::kCentre + channel];
        input.colour.at(channel, tap % 3, tap / 3) =
            std::clamp(colour[channel] + detail, 0.0F, 1.0F);
      }
      good.at(channel, 1, 1) = colour[channel] + correction[channel];
    }
    input.lift.assign(9, std::max(random.uniform(-0.2F, 1), 0.0F));
    samples.draw(input, good, true, 1, random);
  }
}

}  // namespace quatlight
