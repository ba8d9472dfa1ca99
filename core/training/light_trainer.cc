#include "core/training/light_trainer.h"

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
  Image transposed({splined.height, splined.width});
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
  for (int channel = 0; channel < 3; ++channel) {
    for (int y = 0; y < splined.height; ++y) {
      for (int x = 0; x < splined.width; ++x)
        transposed.at(channel, y, x) = splined.at(channel, x, y);
    }
  }
  return transposed;
}

Image spline(const Image& source, Direction direction) {
  return spline_and_transpose(spline_and_transpose(source, direction), direction);
}

// The derivative of lift_pixel() for colours from 0 to 1. Each argument is three planes.
void slopes_by_curves(const float* __restrict curves, const float* __restrict dark,
                      const float* __restrict by_result, float* __restrict slopes) {
  for (int at = 0; at < kPixels; ++at) {
    const Curve curve{curves[at], curves[kPixels + at], curves[2 * kPixels + at]};
    float by_gain = 0;
    float by_bend = 0;
    // Returns the factor at this level, whose own slope is `weight`.
    const auto through_factor = [&](float level, float weight) {
      const float inverse = 1 / curve.denominator(level);
      const float factor = curve.gain * curve.bend * inverse;
      const float shoulder_slope = curve.gain * level / curve.shoulder(level);
      by_gain +=
          weight * factor * (1 / curve.gain - (shoulder_slope + curve.bend - 1) * level * inverse);
      by_bend += weight * factor * (1 / curve.bend - curve.gain * level * inverse);
      return factor;
    };
    float peak = 0;
    float weights = 0;
    float weighted_factors = 0;
#pragma GCC unroll 3
    for (int channel = 0; channel < 3; ++channel) {
      const float level = dark[channel * kPixels + at];
      const float weight = by_result[channel * kPixels + at] * level * (1 - kInputShare);
      weighted_factors += weight * through_factor(level, weight * (1 - curve.saturation));
      weights += weight;
      peak = level > peak ? level : peak;
    }
    const float brightest = through_factor(peak, weights * curve.saturation);
    slopes[at] = by_gain;
    slopes[kPixels + at] = by_bend;
    slopes[2 * kPixels + at] = weights * brightest - weighted_factors;
  }
}

// The root makes the network decide between leaving a photo alone and lifting it, where a mean
// square would do half of each.
Loss picture_loss(const Image& result, const Image& good) {
  constexpr float kSmallestError = 0.002F;
  const float mse = measure_loss({.mse = 1}, result, good).value;
  const float root = std::sqrt(mse + kSmallestError * kSmallestError);
  Loss loss = measure_loss({.mse = 0.5F / root, .ssim = kSsimWeight}, result, good);
  loss.value += root - mse * 0.5F / root;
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
    const CurveDecoder decoder(sample.thumbnail);
    const Image map = curves_of(outputs, picture, decoder);
    const Loss loss =
        picture_loss(lift_image(map, size, Rect::of(size), sample.dark).colour, sample.good);
    total += share * loss.value;

    Image slopes(size);
    slopes_by_curves(spline(map, Direction::enlarge).samples.data(), sample.dark.samples.data(),
                     loss.gradient.samples.data(), slopes.samples.data());
    slopes = spline(slopes, Direction::adjoint);
    for (int y = 0; y < kLightMapSide; ++y) {
      for (int x = 0; x < kLightMapSide; ++x) {
        const auto output = [&](int part) { return outputs.row(part, picture, y)[x]; };
        const CurveDecoder::Outputs error =
            decoder.pull_back({output(0), output(1), output(2)},
                              {slopes.at(0, x, y), slopes.at(1, x, y), slopes.at(2, x, y)});
        for (int part = 0; part < 3; ++part) errors.row(part, picture, y)[x] = share * error[part];
      }
    }
  }
  return total;
}

}  // namespace quatlight
