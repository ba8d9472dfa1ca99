#include "core/training/light_trainer.h"

#include <numeric>

#include "core/inference/lifter.h"
#include "core/inference/light_map.h"
#include "core/training/loss.h"

namespace quatlight {
namespace {

constexpr int kSide = kThumbnailSide;
constexpr int kPixels = kSide * kSide;
constexpr float kSsimWeight = 0.15F;

enum class Direction { enlarge, adjoint };

// The spline down the columns, and then a transposition: twice gives both axes.
Image spline_and_transpose(const Image& source, Direction direction) {
  const bool enlarges = direction == Direction::enlarge;
  Image splined({source.width, enlarges ? kSide : kLightMapSide});
  for (int y = 0; y < kSide; ++y) {
    const auto [cells, weights] = SplineTaps(y, kSide);
    for (int channel = 0; channel < 3; ++channel) {
      for (int tap = 0; tap < 3; ++tap) {
        const float* from = source.row(channel, enlarges ? cells[tap] : y);
        float* to = splined.row(channel, enlarges ? y : cells[tap]);
        for (int x = 0; x < source.width; ++x) to[x] += weights[tap] * from[x];
      }
    }
  }
  return transposed(splined);
}

Image spline(const Image& source, Direction direction) {
  return spline_and_transpose(spline_and_transpose(source, direction), direction);
}

// Adds one channel's share of the derivative of lift_pixel(), for colours from 0 to 1.
void add_slopes(const float* __restrict curves, float balance, const float* __restrict dark,
                const float* __restrict by_result, float* __restrict by_curves,
                float* __restrict by_balance) {
  for (int at = 0; at < kPixels; ++at) {
    const Curve curve{curves[at], curves[kPixels + at], curves[2 * kPixels + at]};
    const float level = dark[at];
    const float toed = level * curve.toe_factor(level);
    const float shoulder = curve.shoulder(toed);
    const float inverse = 1 / curve.denominator(toed, balance);
    const float common = by_result[at] * (1 - kInputShare) * inverse * inverse;
    // The result's slopes with the other two of these held fixed.
    const float by_toed = common * curve.gain * curve.bend_for(balance) / shoulder;
    const float by_own_bend = common * curve.gain * toed * (shoulder - curve.gain * toed);
    const float by_gain = by_toed * toed * (1 - toed * toed) / curve.gain;
    const float width = curve.toe_width();
    const float by_toe = by_toed * level * width * (1 - level) / (level + width);
    const float by_log_width = by_toe * curve.toe * level / (level + width);
    by_curves[at] += by_gain + (by_own_bend * balance / curve.gain - by_log_width) / curve.gain;
    by_curves[kPixels + at] += by_own_bend * (1 + balance) - by_log_width / curve.bend;
    by_curves[2 * kPixels + at] += by_toe;
    by_balance[at] = by_own_bend * (curve.bend - 1 / curve.gain);
  }
}

LightMap slopes_by_map(const LightMap& map, const Image& dark, const Image& by_result) {
  const Image curves = spline(map.curves, Direction::enlarge);
  LightMap slopes{Image(dark.size())};
  std::vector<float> by_balance(kPixels);
  for (int c = 0; c < 3; ++c) {
    add_slopes(curves.samples.data(), map.balance[c], dark.row(c, 0), by_result.row(c, 0),
               slopes.curves.samples.data(), by_balance.data());
    slopes.balance[c] = std::reduce(by_balance.begin(), by_balance.end());
  }
  slopes.curves = spline(slopes.curves, Direction::adjoint);
  return slopes;
}

// The root makes the network decide between leaving a photo alone and lifting it, where a mean
// square would do half of each.
Loss picture_loss(const Image& result, const Image& good, float weight) {
  constexpr float kSmallestError = 0.002F;
  const float mse = measure_loss({.mse = 1}, result, good).value;
  const float root = std::sqrt(mse + kSmallestError * kSmallestError);
  Loss loss =
      measure_loss({.mse = weight * 0.5F / root, .ssim = weight * kSsimWeight}, result, good);
  loss.value += weight * (root - mse * 0.5F / root);
  return loss;
}

}  // namespace

LightSample light_sample(const Image& dark, const Image& good, Random& random) {
  const Size size{kSide, kSide};
  LightSample sample{resize(dark, size), Image(size), Image(size)};
  const auto source = [shift = random.uniform(0, 0.99F)](int cell, int length) {
    return static_cast<int>((static_cast<float>(cell) + shift) * static_cast<float>(length) /
                            kSide);
  };
  for (int channel = 0; channel < 3; ++channel) {
    for (int y = 0; y < kSide; ++y) {
      for (int x = 0; x < kSide; ++x) {
        const int across = source(x, dark.width);
        const int down = source(y, dark.height);
        sample.dark.at(channel, x, y) = std::clamp(dark.at(channel, across, down), 0.0F, 1.0F);
        sample.good.at(channel, x, y) = good.at(channel, across, down);
      }
    }
  }
  for (float& value : sample.thumbnail.samples) value = std::clamp(value, 0.0F, 1.0F);
  return sample;
}

float light_loss(std::span<const LightSample* const> samples, Workspace& workspace) {
  const auto batch = static_cast<int>(samples.size());
  const Size size{kSide, kSide};
  workspace.forward.reshape(size, batch);
  for (int picture = 0; picture < batch; ++picture) {
    encode_thumbnail(samples[picture]->thumbnail, workspace.forward.input(0), picture);
  }
  const Planes& outputs = workspace.forward.run();
  Planes& errors = workspace.backward.start();
  const float share = 1 / static_cast<float>(batch);
  float total = 0;
  for (int picture = 0; picture < batch; ++picture) {
    const LightSample& sample = *samples[picture];
    const MapDecoder decoder(sample.thumbnail);
    const LightMap map = decoder.decode(outputs, picture);
    const Loss loss =
        picture_loss(lift_image(map, size, Rect::of(size), sample.dark).colour, sample.good, share);
    total += loss.value;
    decoder.pull_back(outputs, picture, slopes_by_map(map, sample.dark, loss.gradient), errors);
  }
  return total;
}

}  // namespace quatlight
