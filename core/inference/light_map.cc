#include "core/inference/light_map.h"

#include <cmath>

#include "core/network/forward.h"

namespace quatlight {
namespace {

constexpr float kUsualMean = 0.42F;
constexpr float kBlack = 0.002F;  // under this mean there is no picture to bring out
constexpr float kMostLogGain = 3.7F;
// The shape runs from -1 (all bend, the softest curve) to 0.5 (added contrast).
constexpr float kMiddleShape = -0.25F;
constexpr float kShapeRange = 0.75F;

float plain_log_gain(float mean) { return std::log(kUsualMean / (mean + kBlack)); }
float shape_of(float output) { return kMiddleShape + kShapeRange * std::tanh(output); }

float highlight_of(const Image& thumbnail) {
  std::vector<float> samples = thumbnail.samples;
  const auto near_top = samples.end() - 1 - std::ssize(samples) / 100;
  std::nth_element(samples.begin(), near_top, samples.end());
  return *near_top;
}

}  // namespace

// One quaternion holds the colours and how dark the whole is; the other, the colours with that
// darkness divided out, and how bright the highlights are.
void encode_thumbnail(const Image& thumbnail, Planes& input, int picture) {
  const float mean = thumbnail.mean();
  const float darkness = plain_log_gain(mean) - 0.5F;
  const float highlight = 4 * std::sqrt(highlight_of(thumbnail)) - 3;
  for (int y = 0; y < kThumbnailSide; ++y) {
    std::fill_n(input.row(0, picture, y), kThumbnailSide, darkness);
    std::fill_n(input.row(4, picture, y), kThumbnailSide, highlight);
    for (int channel = 0; channel < 3; ++channel) {
      const float* values = thumbnail.row(channel, y);
      float* absolute = input.row(1 + channel, picture, y);
      float* relative = input.row(5 + channel, picture, y);
      for (int x = 0; x < kThumbnailSide; ++x) {
        absolute[x] = 4 * std::sqrt(values[x]) - 2;
        relative[x] = 6 * values[x] / (values[x] + mean + kBlack) - 3;
      }
    }
  }
}

CurveDecoder::CurveDecoder(const Image& thumbnail, float strength) : strength_(strength) {
  const float mean = thumbnail.mean();
  plain_log_gain_ = plain_log_gain(mean);
  most_log_gain_ = kMostLogGain * std::min(mean / kBlack, 1.0F);
}

// The network corrects the gain that would give the photo a usual mean. Anything under 1 is
// exactly 1, which is how a good photo is left alone.
float CurveDecoder::log_gain(float output) const {
  return std::clamp(plain_log_gain_ + output, 0.0F, most_log_gain_);
}

Curve CurveDecoder::curve(const Outputs& outputs) const {
  const float total = std::log1p(strength_ * std::expm1(log_gain(outputs[0])));
  const float shape = shape_of(outputs[1]);
  return {std::exp(total * (1 + shape)), std::exp(-total * shape),
          0.5F + 0.5F * std::tanh(outputs[2])};
}

CurveDecoder::Outputs CurveDecoder::pull_back(const Outputs& outputs, const Curve& slopes) const {
  const Curve at = curve(outputs);
  const float total = log_gain(outputs[0]);
  const float shape = shape_of(outputs[1]);
  const float by_log_gain = slopes.gain * at.gain;
  const float by_log_bend = slopes.bend * at.bend;
  const float by_total = by_log_gain * (1 + shape) - by_log_bend * shape;
  // At a limit, only a slope that leads back inside gets through; with none, it would be stuck.
  const bool blocked = (total <= 0 && by_total > 0) || (total >= most_log_gain_ && by_total < 0);
  const auto tanh_slope = [](float output) { return 1 - std::pow(std::tanh(output), 2.0F); };
  return {blocked ? 0 : by_total,
          (by_log_gain - by_log_bend) * total * kShapeRange * tanh_slope(outputs[1]),
          slopes.saturation * 0.5F * tanh_slope(outputs[2])};
}

SplineTaps::SplineTaps(int pixel, int photo_length) {
  const double position = (pixel + 0.5) * kLightMapSide / photo_length;
  const auto cell = static_cast<int>(std::floor(position));
  const auto within = static_cast<float>(position - cell);
  const auto clamped = [](int index) { return std::clamp(index, 0, kLightMapSide - 1); };
  cells = {clamped(cell - 1), clamped(cell), clamped(cell + 1)};
  const float before = (1 - within) * (1 - within) / 2;
  const float after = within * within / 2;
  weights = {before, 1 - before - after, after};
}

Image curves_of(const Planes& outputs, int picture, const CurveDecoder& decoder) {
  Image map = outputs.image(0, picture);
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      const Curve curve = decoder.curve({map.at(0, x, y), map.at(1, x, y), map.at(2, x, y)});
      map.at(0, x, y) = curve.gain;
      map.at(1, x, y) = curve.bend;
      map.at(2, x, y) = curve.saturation;
    }
  }
  return map;
}

Image light_map(const LoweredNetwork& light, const Image& thumbnail, float strength) {
  Forward forward(light);
  forward.reshape(thumbnail.size(), 1);
  encode_thumbnail(thumbnail, forward.input(0), 0);
  return curves_of(forward.run(), 0, CurveDecoder(thumbnail, strength));
}

bool adds_light(const Image& map) {
  return std::any_of(map.row(0, 0), map.row(2, 0), [](float field) { return field != 1; });
}

}  // namespace quatlight
