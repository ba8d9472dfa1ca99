#include "core/training/noise_trainer.h"

#include "core/kernels/stages.h"
#include "core/model/curve.h"
#include "core/training/loss.h"

namespace quatlight {
namespace {

constexpr LossMix kLossMix{.l1 = 1, .ssim = 0.5F};
constexpr int kUntrustedBorder = 2;  // sees the zero padding, which inference never does

void encode(const NoiseSample& sample, Planes& input, int picture) {
  const auto [width, height] = input.size();
  input.set_image(1, picture, sample.input.colour);
  // The kernel works on whole vectors, so it gets the picture as one row, padding and all.
  float* level = input.row(0, picture, 0);
  for (int y = 0; y < height; ++y) {
    std::copy_n(&sample.input.lift[ptrdiff_t{y} * width], width, input.row(0, picture, y));
  }
  const kernels::Row3 colour{input.row(1, picture, 0), input.row(2, picture, 0),
                             input.row(3, picture, 0)};
  kernels::encode_for_noise(kernels::read_only(colour), level, sample.noise, level, colour,
                            static_cast<int>(input.pitch()) * height);
}

enum class Turn { to_opponent, to_rgb };

void add_turned(const Image& source, Turn turn, const std::vector<float>& weights, Image& sum) {
  for (int to = 0; to < 3; ++to) {
    for (int from = 0; from < 3; ++from) {
      const float part = turn == Turn::to_rgb ? kOpponentAxes[from][to] : kOpponentAxes[to][from];
      const float* values = source.row(from, 0);
      float* sums = sum.row(to, 0);
      for (size_t at = 0; at < weights.size(); ++at) sums[at] += part * weights[at] * values[at];
    }
  }
}

}  // namespace

Image match_brightness(const Image& good, const Image& lifted) {
  constexpr int kCellSide = 100;
  constexpr float kDarkestSum = 0.05F;
  const Size cells{std::max(1, good.width / kCellSide), std::max(1, good.height / kCellSide)};
  const Image wanted = resize(lifted, cells);
  Image ratios = resize(good, cells);
  for (int y = 0; y < cells.height; ++y) {
    for (int x = 0; x < cells.width; ++x) {
      const auto sum = [&](const Image& image) {
        return kDarkestSum + image.at(0, x, y) + image.at(1, x, y) + image.at(2, x, y);
      };
      const float ratio = sum(wanted) / sum(ratios);
      for (int channel = 0; channel < 3; ++channel) ratios.at(channel, x, y) = ratio;
    }
  }
  Image matched = resize(ratios, good.size());
  std::ranges::transform(matched.samples, good.samples, matched.samples.begin(),
                         [](float ratio, float value) { return std::min(ratio * value, 1.0F); });
  return matched;
}

float noise_loss(std::span<const NoiseSample* const> samples, Workspace& workspace) {
  const auto batch = static_cast<int>(samples.size());
  workspace.forward.reshape(samples[0]->target.size(), batch);
  Planes& input = workspace.forward.input(0);
  for (int picture = 0; picture < batch; ++picture) encode(*samples[picture], input, picture);
  for (int channel = 0; channel < 4; ++channel) input.clear_padding(channel);
  const Planes& corrections = workspace.forward.run();
  Planes& errors = workspace.backward.start();
  const float share = 1 / static_cast<float>(batch);
  float total = 0;
  for (int picture = 0; picture < batch; ++picture) {
    const NoiseSample& sample = *samples[picture];
    std::vector<float> weights(sample.input.lift.size());
    std::ranges::transform(sample.input.lift, weights.begin(),
                           [](float lift) { return correction_weight(lift); });
    Image result = sample.input.colour;
    add_turned(corrections.image(1, picture), Turn::to_rgb, weights, result);
    const Loss loss = measure_loss(kLossMix, result, sample.target, kUntrustedBorder);
    total += share * loss.value;
    for (float& weight : weights) weight *= share;
    Image slopes(result.size());
    add_turned(loss.gradient, Turn::to_opponent, weights, slopes);
    errors.set_image(1, picture, slopes);
  }
  return total;
}

}  // namespace quatlight
