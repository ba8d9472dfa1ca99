#include "pretrained/recipe/photo_report.h"

#include <fmt/core.h>

#include <numeric>

#include "core/colour/hsv.h"
#include "core/inference/enhancer.h"
#include "core/metrics/metrics.h"
#include "pretrained/recipe/lessons.h"

namespace quatlight::recipe {
namespace {

Image reduced(const Image& image) { return resize(image, {image.width / 4, image.height / 4}); }

// The size of what a blur takes away.
double fine_contrast(const Image& image) {
  const Image blurred = resize(reduced(image), image.size());
  return std::transform_reduce(image.samples.begin(), image.samples.end(), blurred.samples.begin(),
                               0.0, std::plus(), [](float a, float b) { return std::abs(a - b); });
}

double chroma(const Image& image) {
  const Image small = reduced(image);
  double sum = 0;
  for (int y = 0; y < small.height; ++y) {
    for (int x = 0; x < small.width; ++x) {
      sum += to_hsv({small.at(0, x, y), small.at(1, x, y), small.at(2, x, y)}).chroma;
    }
  }
  return sum;
}

// PSNR / SSIM / the share of the references' fine contrast / the share of their chroma.
std::string scores(const Model& model, const Options& options, const std::vector<Pair>& pairs,
                   const ParallelFor& parallel_for) {
  constexpr double kHighestPsnr = 50;  // so that one untouched photo does not carry the mean
  std::vector<std::array<double, 6>> rows(pairs.size());
  parallel_for(static_cast<int>(pairs.size()), [&](int index) {
    const auto& [dark, good] = pairs[index];
    const Image result = rounded_to_8_bits(enhance(model, options, dark));
    rows[index] = {std::min(psnr(result, good), kHighestPsnr),
                   ssim(result, good),
                   fine_contrast(result),
                   fine_contrast(good),
                   chroma(result),
                   chroma(good)};
  });
  std::array<double, 6> means{};
  for (const auto& row : rows) {
    for (size_t at = 0; at < means.size(); ++at)
      means[at] += row[at] / static_cast<double>(rows.size());
  }
  return fmt::format("{:.2f} / {:.3f} / {:.2f} / {:.2f}", means[0], means[1], means[2] / means[3],
                     means[4] / means[5]);
}

std::vector<Pair> pairs_for(Lesson lesson, const PhotoSet& photos) {
  std::vector<Pair> pairs;
  for (int index = 0; index < 150; ++index) {
    Random random(13, index);
    Shot shot = draw_shot(photos, lesson, 256, Flaws::with, random);
    pairs.push_back({std::move(shot.dark), rounded_to_8_bits(std::move(shot.reference))});
  }
  return pairs;
}

void silence(Network& network) {
  const auto last_layer =
      static_cast<ptrdiff_t>(network.weights_offset(network.node_count() - 1, 0));
  std::fill(network.parameters.begin() + last_layer, network.parameters.end(), 0.0F);
  keep_regular(network);
}

}  // namespace

void print_validation_scores(const Model& model, const PhotoSet& validation,
                             const ParallelFor& parallel_for) {
  const std::array sets{validation.real_pairs, pairs_for(Lesson::darkened, validation),
                        pairs_for(Lesson::bracket, validation),
                        pairs_for(Lesson::good, validation)};
  const auto print_row = [&](const char* name, const Model& variant, const Options& options) {
    fmt::print("| {} |", name);
    for (const auto& pairs : sets)
      fmt::print(" {} |", scores(variant, options, pairs, parallel_for));
    fmt::print("\n");
  };
  Model plain_light = model;
  silence(plain_light.stages->light);
  Model no_tone = model;
  silence(no_tone.rgb);

  fmt::print(
      "| | Real pairs | Darkened photos | HDR scenes | Good photos |\n|---|---|---|---|---|\n");
  print_row("Defaults", model, {});
  print_row("`mode=hsv`", model, {Mode::hsv});
  print_row("One curve in place of the light network", plain_light, {});
  print_row("No noise network (`denoise=0`)", model, {.denoise = 0});
  print_row("No tone network", no_tone, {});
}

}  // namespace quatlight::recipe
