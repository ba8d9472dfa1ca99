#include "core/training/synthesis/sensor.h"

#include <array>

#include "core/training/synthesis/plane.h"

namespace quatlight::synthesis {
namespace {

using Channels = std::array<Plane, 3>;

// Each row sums two random stretches of a table, which is far quicker than drawing each value.
Plane white_noise(Size size, float deviation, Random& random) {
  constexpr int stretch = 1024;
  constexpr int starts = 1 << 15;
  static const std::vector<float> table = [] {
    Random normals(0);
    std::vector<float> values(starts + stretch);
    for (float& value : values) value = normals.normal() / std::numbers::sqrt2_v<float>;
    return values;
  }();
  Plane noise(size);
  for (size_t start = 0; start < noise.values.size(); start += stretch) {
    const float* first = &table[random.below(starts)];
    const float* second = &table[random.below(starts)];
    const size_t count = std::min<size_t>(stretch, noise.values.size() - start);
    for (size_t i = 0; i < count; ++i) noise.values[start + i] = deviation * (first[i] - second[i]);
  }
  return noise;
}

// Spreads the values of the sites at (phase, phase) of each 2x2 cell over the cell.
Plane interpolate_sites(const Plane& values, int phase) {
  Plane sites(values.size);
  for (int y = phase; y < values.size.height; y += 2) {
    for (int x = phase; x < values.size.width; x += 2) sites.row(y)[x] = 4 * values.row(y)[x];
  }
  return blur(sites);
}

Channels demosaiced_noise(Size size, const std::array<float, 3>& gains, Random& random) {
  const Plane mosaic = white_noise(size, 1, random);
  Plane green = mosaic;
  for (int y = 1; y + 1 < size.height; ++y) {
    const float* above = mosaic.row(y - 1);
    const float* middle = mosaic.row(y);
    const float* below = mosaic.row(y + 1);
    for (int x = 2 - y % 2; x + 1 < size.width; x += 2) {
      green.row(y)[x] = (above[x] + below[x] + middle[x - 1] + middle[x + 1]) / 4;
    }
  }
  // Good demosaicing interpolates colour differences, and so lends green's grain to the others.
  const float lent = random.chance(0.75F) ? 1 : random.uniform();
  const auto other = [&](float gain, int phase) {
    const Plane difference =
        map([=](float site, float g) { return gain * site - lent * g; }, mosaic, green);
    return map([=](float d, float g) { return d + lent * g; }, interpolate_sites(difference, phase),
               green);
  };
  return {other(gains[0], 0), green, other(gains[2], 1)};
}

// Noise of about unit deviation, with one camera's grain and colour.
Channels developed_noise(Size size, Random& random) {
  const std::array gains{random.uniform(1, 1.5F), 1.0F, random.uniform(1, 1.7F)};
  // A photo that was reduced after demosaicing has white noise.
  Channels noise = random.chance(0.7F) ? demosaiced_noise(size, gains, random)
                                       : Channels{white_noise(size, 0.8F * gains[0], random),
                                                  white_noise(size, 0.8F * gains[1], random),
                                                  white_noise(size, 0.8F * gains[2], random)};
  const Plane luma = map([](float r, float g, float b) { return 0.25F * (r + b) + 0.5F * g; },
                         noise[0], noise[1], noise[2]);
  // The colour matrix magnifies chroma. A camera's own smoothing then leaves only its blotches.
  const int blotch = random.chance(0.35F) ? 2 + random.below(6) : 1;
  const float chroma_gain =
      blotch > 1 ? random.uniform(0.3F, 1) * std::sqrt(1.0F * blotch) : random.uniform(0.5F, 1.5F);
  for (Plane& channel : noise) {
    Plane chroma = map([=](float c, float y) { return chroma_gain * (c - y); }, channel, luma);
    if (blotch > 1) chroma = enlarge(reduce(chroma, blotch), static_cast<float>(blotch), size);
    channel = map([](float c, float y) { return c + y; }, chroma, luma);
  }
  return noise;
}

}  // namespace

void add_sensor_noise(Image& linear, float level, float relative_noise, Random& random) {
  const float grain = random.chance(0.25F) ? random.uniform(1.5F, 3) : 1;
  Channels noise = developed_noise(reduced_size(linear.size(), grain), random);
  const float variance = (relative_noise * level) * (relative_noise * level);
  const float read_variance = variance * random.uniform(0.05F, 0.7F);
  const float shot_variance = (variance - read_variance) / level;
  const Plane luma = luma_of(linear);
  for (int channel = 0; channel < 3; ++channel) {
    if (grain > 1) noise[channel] = enlarge(noise[channel], grain, linear.size());
    float* light = linear.row(channel, 0);
    for (size_t i = 0; i < luma.values.size(); ++i) {
      // The sensor's filters overlap, so each channel carries some of the others' shot noise.
      const float collected = clamp_unit(0.5F * (light[i] + luma.values[i]));
      light[i] += noise[channel].values[i] * std::sqrt(read_variance + shot_variance * collected);
    }
  }
}

}  // namespace quatlight::synthesis
