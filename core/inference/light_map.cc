#include "core/inference/light_map.h"

#include <cmath>
#include <numeric>

#include "core/network/forward.h"

namespace quatlight {
namespace {

constexpr float kUsualMean = 0.42F;
constexpr float kBlack = 0.002F;  // under this mean there is no picture to bring out
constexpr float kMostLogGain = 3.7F;

// Squeezes an output between two limits.
struct Range {
  float low;
  float high;
  float shift;  // of the output: it sets where an untrained network starts

  float share(float output) const { return 1 / (1 + std::exp(-2 * (output + shift))); }
  float value(float output) const { return low + (high - low) * share(output); }
  float slope(float output) const { return 2 * (high - low) * share(output) * (1 - share(output)); }
};

constexpr Range kShape{-1, 0.5F, 0};  // from all bend, the softest curve, to added contrast
constexpr Range kToe{0, 6, -1};
constexpr Range kCastRemoval{-0.1F, 0.6F, -0.9F};

float plain_log_gain(float mean) { return std::log(kUsualMean / (mean + kBlack)); }

float channel_mean(const Image& image, int channel) {
  const float* samples = image.row(channel, 0);
  return std::reduce(samples, samples + image.size().area()) /
         static_cast<float>(image.size().area());
}

float cast_output(const Planes& outputs, int picture) {
  return channel_mean(outputs.image(1, picture), 2);
}

void mirror(Planes& planes, int picture) {
  for (int channel = 0; channel < planes.channels(); ++channel) {
    for (int y = 0; y < planes.size().height; ++y) {
      float* row = planes.row(channel, picture, y);
      std::reverse(row, row + planes.size().width);
    }
  }
}

// On a picture without detail (a clear sky, a backdrop, a gradient) any change of curve would show.
// Gives 0 for those, and 1 for all ordinary photos.
float room_for_variation(const Image& thumbnail) {
  constexpr float kFaintDetail = 0.004F;
  float detail = 0;
  float light = kBlack;
  for (int y = 1; y < kThumbnailSide; ++y) {
    const float* above = thumbnail.row(1, y - 1);
    const float* row = thumbnail.row(1, y);
    for (int x = 1; x < kThumbnailSide; ++x) {
      detail += std::abs((row[x] - row[x - 1]) - (above[x] - above[x - 1]));
      light += row[x];
    }
  }
  return std::min(detail / (kFaintDetail * light), 1.0F);
}

void scale_variation(Planes& outputs, float factor) {
  Image fields = outputs.image(0, 0);
  for (int field = 0; field < 3; ++field) {
    const float mean = channel_mean(fields, field);
    for (float& value : std::span(fields.row(field, 0), fields.size().area()))
      value = std::lerp(mean, value, factor);
  }
  outputs.set_image(0, 0, fields);
}

// The eighth-power mean, which the brightest few samples decide.
float highlight_of(const Image& thumbnail) {
  Image powers = thumbnail;
  for (float& value : powers.samples) {
    const float square = std::max(value, kBlack) * std::max(value, kBlack);
    value = (square * square) * (square * square);
  }
  return std::pow(powers.mean(), 1.0F / 8);
}

}  // namespace

// One quaternion holds the colours and how dark the whole is; the other, the colours with that
// darkness divided out, and how bright the highlights are.
void encode_thumbnail(const Image& thumbnail, Planes& input, int picture) {
  const float mean = thumbnail.mean();
  const float darkness = plain_log_gain(mean) - 0.5F;
  const float highlight = 2 * std::log(highlight_of(thumbnail) / (mean + kBlack)) - 1.2F;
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

MapDecoder::MapDecoder(const Image& thumbnail, float strength) : strength_(strength) {
  const float mean = thumbnail.mean();
  plain_log_gain_ = plain_log_gain(mean);
  most_log_gain_ = kMostLogGain * std::min(mean / kBlack, 1.0F);
  for (int c = 0; c < 3; ++c) {
    grey_world_balance_[c] =
        std::clamp((mean + kBlack) / (channel_mean(thumbnail, c) + kBlack) - 1, -0.6F, 2.0F);
  }
}

// The network corrects the gain that would give the photo a usual mean. Anything under 1 is
// exactly 1, which is how a good photo is left alone.
float MapDecoder::log_gain(float output) const {
  return std::clamp(plain_log_gain_ + output, 0.0F, most_log_gain_);
}

Curve MapDecoder::curve(const Outputs& outputs) const {
  const float total = 1 + strength_ * (std::exp(log_gain(outputs[0])) - 1);
  const float bend = std::pow(total, -kShape.value(outputs[1]));
  return {total / bend, bend, kToe.value(outputs[2]) * (1 - 1 / total) * std::min(strength_, 1.0F)};
}

MapDecoder::Outputs MapDecoder::pull_back(const Outputs& outputs, const Curve& slopes) const {
  const Curve at = curve(outputs);
  const float log_total = log_gain(outputs[0]);
  const float inverse_total = 1 / (at.gain * at.bend);
  const float by_log_gain = slopes.gain * at.gain;
  const float by_tilt = by_log_gain - slopes.bend * at.bend;
  const float by_total = by_log_gain + by_tilt * kShape.value(outputs[1]) +
                         slopes.toe * kToe.value(outputs[2]) * inverse_total;
  // At a limit, only a slope that leads back inside gets through; with none, it would be stuck.
  const bool blocked =
      (log_total <= 0 && by_total > 0) || (log_total >= most_log_gain_ && by_total < 0);
  return {blocked ? 0 : by_total, by_tilt * log_total * kShape.slope(outputs[1]),
          slopes.toe * (1 - inverse_total) * kToe.slope(outputs[2])};
}

LightMap MapDecoder::decode(const Planes& outputs, int picture) const {
  LightMap map{outputs.image(0, picture), grey_world_balance_};
  for (float& balance : map.balance) balance *= kCastRemoval.value(cast_output(outputs, picture));
  Image& fields = map.curves;
  for (int y = 0; y < kLightMapSide; ++y) {
    for (int x = 0; x < kLightMapSide; ++x) {
      const Curve here = curve({fields.at(0, x, y), fields.at(1, x, y), fields.at(2, x, y)});
      fields.at(0, x, y) = here.gain;
      fields.at(1, x, y) = here.bend;
      fields.at(2, x, y) = here.toe;
    }
  }
  return map;
}

void MapDecoder::pull_back(const Planes& outputs, int picture, const LightMap& slopes,
                           Planes& errors) const {
  const float by_cast = std::inner_product(slopes.balance.begin(), slopes.balance.end(),
                                           grey_world_balance_.begin(), 0.0F) *
                        kCastRemoval.slope(cast_output(outputs, picture)) /
                        (kLightMapSide * kLightMapSide);
  const Image& fields = slopes.curves;
  for (int y = 0; y < kLightMapSide; ++y) {
    for (int x = 0; x < kLightMapSide; ++x) {
      const auto output = [&](int part) { return outputs.row(part, picture, y)[x]; };
      const Outputs error = pull_back({output(0), output(1), output(2)},
                                      {fields.at(0, x, y), fields.at(1, x, y), fields.at(2, x, y)});
      for (int part = 0; part < 4; ++part)
        errors.row(part, picture, y)[x] = part < 3 ? error[part] : by_cast;
    }
  }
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

bool LightMap::adds_light() const {
  return std::any_of(curves.row(0, 0), curves.row(2, 0), [](float field) { return field != 1; });
}

LightMap light_map(const LoweredNetwork& light, const Image& thumbnail, float strength) {
  Forward forward(light);
  forward.reshape(thumbnail.size(), 2);
  Planes& input = forward.input(0);
  for (int picture = 0; picture < 2; ++picture) encode_thumbnail(thumbnail, input, picture);
  mirror(input, 1);
  // The mean with the mirrored photo's verdict is steadier, and treats left and right alike.
  Planes outputs = forward.run();
  mirror(outputs, 1);
  for (int part = 0; part < outputs.channels(); ++part) {
    float* first = outputs.row(part, 0, 0);
    float* second = outputs.row(part, 1, 0);
    std::transform(first, second, second, first, [](float a, float b) { return (a + b) / 2; });
  }
  scale_variation(outputs, room_for_variation(thumbnail));
  return MapDecoder(thumbnail, strength).decode(outputs, 0);
}

}  // namespace quatlight
