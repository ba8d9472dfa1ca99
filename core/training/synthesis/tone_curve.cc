#include "core/training/synthesis/tone_curve.h"

#include "core/training/synthesis/plane.h"

namespace quatlight::synthesis {
namespace {

float encode_exactly(const ToneCurve::Shape& shape, float light) {
  const auto toe = [&](float x) {
    return x * (x + shape.toe_slope * shape.toe_end) / (x + shape.toe_end);
  };
  const float toed = toe(light) / toe(1);
  const float shown = toed * (1 + shape.shoulder) / (1 + shape.shoulder * toed);
  const float srgb =
      shown < 0.0031308F ? 12.92F * shown : 1.055F * std::pow(shown, 1 / 2.4F) - 0.055F;
  return std::pow(srgb, shape.gamma);
}

}  // namespace

ToneCurve::ToneCurve(const Shape& shape) {
  for (int i = 0; i < steps; ++i) {
    const float root = static_cast<float>(i) / steps;
    value_by_root_[i] = encode_exactly(shape, root * root);
  }
  for (int i = 0, below = 0; i < steps; ++i) {
    const float value = static_cast<float>(i) / steps;
    while (below + 1 < steps && value_by_root_[below + 1] <= value) ++below;
    const float next = below + 1 < steps ? value_by_root_[below + 1] : 1;
    const float share = (value - value_by_root_[below]) / (next - value_by_root_[below]);
    root_by_value_[i] = (static_cast<float>(below) + share) / steps;
  }
  for (const int i : {steps, steps + 1}) value_by_root_[i] = root_by_value_[i] = 1;
}

ToneCurve ToneCurve::random(Random& random) {
  Shape shape;
  shape.gamma = random.uniform(0.9F, 1.08F);
  if (random.chance(0.7F)) {
    shape.toe_slope = random.uniform(0.3F, 1);
    shape.toe_end = random.log_uniform(0.006F, 0.06F);
    shape.shoulder = random.uniform(0.3F, 3);
  }
  return ToneCurve(shape);
}

void ToneCurve::look_up(const Table& table, std::vector<float>& values) {
  float* __restrict value = values.data();
  for (size_t i = 0; i < values.size(); ++i) {
    const float position = value[i] * steps;
    const int index = static_cast<int>(position);
    value[i] =
        table[index] + (position - static_cast<float>(index)) * (table[index + 1] - table[index]);
  }
}

Image ToneCurve::encode(const Image& linear, float exposure) const {
  Image image = linear;
  for (float& sample : image.samples) sample = std::sqrt(clamp_unit(sample * exposure));
  look_up(value_by_root_, image.samples);
  return image;
}

Image ToneCurve::decode(const Image& encoded) const {
  Image image = encoded;
  for (float& sample : image.samples) sample = clamp_unit(sample);
  look_up(root_by_value_, image.samples);
  for (float& sample : image.samples) sample *= sample;
  return image;
}

float ToneCurve::exposure_for_mean(const Image& linear, float mean) const {
  Image probe({16, 12});
  Random spots(0);
  for (float& sample : probe.samples) {
    sample = linear.samples[spots.below(static_cast<int>(linear.samples.size()))];
  }
  float stops = 0;
  for (int halvings = 0; halvings < 11; ++halvings) {
    const float step = std::ldexp(16.0F, -halvings);
    stops += encode(probe, std::exp2(stops)).mean() < mean ? step : -step;
  }
  return std::exp2(stops);
}

}  // namespace quatlight::synthesis
