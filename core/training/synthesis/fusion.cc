#include "core/training/synthesis/fusion.h"

#include <cmath>
#include <functional>

#include "core/training/synthesis/plane.h"

namespace quatlight::synthesis {
namespace {

using Pyramid = std::vector<Plane>;

Pyramid gaussian_pyramid(Plane plane) {
  Pyramid levels;
  levels.push_back(std::move(plane));
  while (std::min(levels.back().size.width, levels.back().size.height) > 2) {
    levels.push_back(reduce(blur(levels.back()), 2));
  }
  return levels;
}

Pyramid laplacian_pyramid(Plane plane) {
  Pyramid levels = gaussian_pyramid(std::move(plane));
  for (size_t i = 0; i + 1 < levels.size(); ++i) {
    levels[i] = map(std::minus{}, levels[i], enlarge(levels[i + 1], 2, levels[i].size));
  }
  return levels;
}

Plane collapse(Pyramid levels) {
  for (size_t i = levels.size() - 1; i > 0; --i) {
    levels[i - 1] = map(std::plus{}, levels[i - 1], enlarge(levels[i], 2, levels[i - 1].size));
  }
  return levels.front();
}

Plane quality_of(const Image& exposure) {
  const Plane luma = luma_of(exposure);
  return map(
      [](float r, float g, float b, float y, float around) {
        const auto spread = [=](float about) {
          return (r - about) * (r - about) + (g - about) * (g - about) + (b - about) * (b - about);
        };
        // (1 + x/16)^-16 stands in for exp(-x), and vectorises.
        float exposedness = 1 / (1 + spread(0.5F) * (12.5F / 16));
        for (int squarings = 0; squarings < 4; ++squarings) exposedness *= exposedness;
        // The small constants leave flat and grey regions to be judged by their exposure.
        return (std::abs(y - around) + 3e-4F) * (std::sqrt(spread((r + g + b) / 3)) + 3e-3F) *
               exposedness;
      },
      channel_of(exposure, 0), channel_of(exposure, 1), channel_of(exposure, 2), luma, blur(luma));
}

}  // namespace

Image fuse_exposures(const std::vector<Image>& bracket) {
  const Size size = bracket.front().size();
  std::vector<Plane> qualities;
  Plane total(size);
  for (const Image& exposure : bracket) {
    qualities.push_back(quality_of(exposure));
    total = map(std::plus{}, total, qualities.back());
  }
  std::vector<Pyramid> sums(3, gaussian_pyramid(Plane(size)));
  for (size_t index = 0; index < bracket.size(); ++index) {
    const Pyramid weights = gaussian_pyramid(map(std::divides{}, qualities[index], total));
    for (int channel = 0; channel < 3; ++channel) {
      const Pyramid details = laplacian_pyramid(channel_of(bracket[index], channel));
      for (size_t i = 0; i < details.size(); ++i) {
        sums[channel][i] = map([](float sum, float w, float detail) { return sum + w * detail; },
                               sums[channel][i], weights[i], details[i]);
      }
    }
  }
  Image fused(size);
  for (int channel = 0; channel < 3; ++channel) {
    std::ranges::transform(collapse(std::move(sums[channel])).values, fused.row(channel, 0),
                           clamp_unit);
  }
  return fused;
}

}  // namespace quatlight::synthesis
