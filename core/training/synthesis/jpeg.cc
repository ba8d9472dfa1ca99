#include "core/training/synthesis/jpeg.h"

#include <array>
#include <cmath>
#include <numbers>

#include "core/metrics/metrics.h"
#include "core/training/synthesis/plane.h"

namespace quatlight::synthesis {
namespace {

constexpr int side = 8;
constexpr int cells = side * side;
using Block = std::array<float, cells>;

// ITU-T T.81, tables K.1 and K.2.
// clang-format off
constexpr Block luma_steps{
    16, 11, 10, 16, 24,  40,  51,  61,   12, 12, 14, 19, 26,  58,  60,  55,
    14, 13, 16, 24, 40,  57,  69,  56,   14, 17, 22, 29, 51,  87,  80,  62,
    18, 22, 37, 56, 68,  109, 103, 77,   24, 35, 55, 64, 81,  104, 113, 92,
    49, 64, 78, 87, 103, 121, 120, 101,  72, 92, 95, 98, 112, 100, 103, 99};
constexpr Block chroma_steps{
    17, 18, 24, 47, 99, 99, 99, 99,  18, 21, 26, 66, 99, 99, 99, 99,
    24, 26, 56, 99, 99, 99, 99, 99,  47, 66, 99, 99, 99, 99, 99, 99,
    99, 99, 99, 99, 99, 99, 99, 99,  99, 99, 99, 99, 99, 99, 99, 99,
    99, 99, 99, 99, 99, 99, 99, 99,  99, 99, 99, 99, 99, 99, 99, 99};
// clang-format on

// To the nearest integer, for magnitudes under 2^22. Unlike std::round, this vectorises.
float round_small(float value) { return (value + 0x1.8p23F) - 0x1.8p23F; }

Block product(const Block& left, const Block& right) {
  Block result;
  for (int row = 0; row < side; ++row) {
    std::array<float, side> sums{};
    for (int k = 0; k < side; ++k) {
      // Left rolled up, this is the loop that GCC vectorises.
#pragma GCC unroll 1
      for (int x = 0; x < side; ++x) sums[x] += left[row * side + k] * right[k * side + x];
    }
    for (int x = 0; x < side; ++x) result[row * side + x] = sums[x];
  }
  return result;
}

struct Cosines {
  Block forward;
  Block transposed;

  Cosines() {
    for (int u = 0; u < side; ++u) {
      for (int x = 0; x < side; ++x) {
        const double value = std::sqrt((u == 0 ? 1.0 : 2.0) / side) *
                             std::cos((2 * x + 1) * u * std::numbers::pi / (2 * side));
        forward[u * side + x] = transposed[x * side + u] = static_cast<float>(value);
      }
    }
  }
};

// The plane is in levels about zero.
void quantise(Plane& plane, Block steps, int quality) {
  static const Cosines cosines;
  for (float& step : steps) {
    step = std::max(1.0F, std::round(step * static_cast<float>(100 - quality) / 50));
  }
  const auto [width, height] = plane.size;
  for (int top = 0; top < height; top += side) {
    for (int left = 0; left < width; left += side) {
      const int columns = std::min(side, width - left);
      Block block;
      for (int y = 0; y < side; ++y) {
        const float* row = plane.row(std::min(top + y, height - 1)) + left;
        for (int x = 0; x < side; ++x) block[y * side + x] = row[std::min(x, columns - 1)];
      }
      block = product(product(cosines.forward, block), cosines.transposed);
      for (int i = 0; i < cells; ++i) block[i] = steps[i] * round_small(block[i] / steps[i]);
      block = product(product(cosines.transposed, block), cosines.forward);
      for (float& value : block) value = round_small(value);
      for (int y = 0; y < std::min(side, height - top); ++y) {
        for (int x = 0; x < columns; ++x) plane.row(top + y)[left + x] = block[y * side + x];
      }
    }
  }
}

}  // namespace

void pass_through_jpeg(Image& image, int quality, bool halve_chroma) {
  const Plane luma = luma_of(image);
  const auto saved_difference = [&](int channel, float span) {
    Plane chroma = map([=](float c, float y) { return (c - y) * (255 / span); },
                       channel_of(image, channel), luma);
    if (halve_chroma) chroma = reduce(chroma, 2);
    quantise(chroma, chroma_steps, quality);
    for (float& value : chroma.values) value *= span / 255;
    return halve_chroma ? enlarge(chroma, 2, image.size()) : chroma;
  };
  const Plane red = saved_difference(0, 1.402F);
  const Plane blue = saved_difference(2, 1.772F);
  Plane levels = map([](float y) { return 255 * y - 128; }, luma);
  quantise(levels, luma_steps, quality);
  for (int channel = 0; channel < 3; ++channel) {
    const float of_red = std::array{1.0F, -0.299F / 0.587F, 0.0F}[channel];
    const float of_blue = std::array{0.0F, -0.114F / 0.587F, 1.0F}[channel];
    float* samples = image.row(channel, 0);
    for (size_t i = 0; i < levels.values.size(); ++i) {
      samples[i] = (levels.values[i] + 128) * (1 / 255.0F) + of_red * red.values[i] +
                   of_blue * blue.values[i];
    }
  }
  image = rounded_to_8_bits(std::move(image));
}

}  // namespace quatlight::synthesis
