// The comparison of Dávila-Meza and Bayro-Corrochano (2023), for their trainer and for ours.
#include <fmt/core.h>

#include <cmath>

#include "core/base/error.h"
#include "core/colour/hsv.h"
#include "core/metrics/metrics.h"
#include "plugin/common/threads.h"
#include "plugin/files/load.h"
#include "pretrained/recipe/cifar.h"
#include "tests/experiments/sheet.h"

namespace quatlight {
namespace {

// The paper gives the rate and the four pixels a step. P, Q and R are our choice.
constexpr ToneSchedule kPublishedSchedule{
    .kalman = {KalmanForm::per_component, 0.1F, 1, 0.1F, 1e-3F, 0},
    .pixels_per_step = 4,
    .steps_per_round = 200,
    .most_rounds = 50};

constexpr std::array kRowNames{"input", "QFFNN", "SQFFNN", "RGB mean", "HSV mean"};

// The cone's surface laid flat: hue across, and white through the pure colours to black downwards.
Image colour_plane() {
  constexpr int kSide = 1024;
  Image plane({kSide, kSide});
  for (int y = 0; y < kSide; ++y) {
    const float down = 2 * static_cast<float>(y) / (kSide - 1);
    for (int x = 0; x < kSide; ++x) {
      const Rgb colour =
          to_rgb({static_cast<float>(x) / kSide, 1 - std::abs(1 - down), std::min(1.0F, 2 - down)});
      for (int channel = 0; channel < 3; ++channel) plane.at(channel, x, y) = colour[channel];
    }
  }
  return rounded_to_8_bits(plane);
}

// In the order of kRowNames.
std::vector<Image> input_and_outputs(const Model& model, const Image& photo) {
  std::vector<Image> pictures{darkened_as_in_paper(photo)};
  for (const Mode mode : {Mode::rgb, Mode::hsv, Mode::mean_rgb, Mode::mean_hsv}) {
    pictures.push_back(
        rounded_to_8_bits(enhance(model, {.mode = mode}, pictures.front(), threaded_for())));
  }
  return pictures;
}

void print_means(const char* trainer, const Model& model, const char* set,
                 const std::vector<Image>& photos) {
  std::array<Metrics, kRowNames.size()> sums{};
  for (const Image& photo : photos) {
    const std::vector<Image> pictures = input_and_outputs(model, photo);
    for (size_t row = 0; row < sums.size(); ++row) {
      const Metrics found = measure(pictures[row], photo);
      for (const auto metric : {&Metrics::mse, &Metrics::psnr, &Metrics::ssim, &Metrics::chi_square,
                                &Metrics::intersection}) {
        sums[row].*metric += found.*metric / static_cast<double>(photos.size());
      }
    }
  }
  for (size_t row = 0; row < sums.size(); ++row) {
    const Metrics& mean = sums[row];
    fmt::print("| {} | {} | {} | {:.1f} | {:.2f} | {:.3f} | {:.3f} | {:.3f} |\n", set, trainer,
               kRowNames[row], mean.mse, mean.psnr, mean.ssim, mean.chi_square, mean.intersection);
  }
}

void run(const char* cifar_folder, const char* kodak_folder) {
  std::vector<Image> photos;
  for (const auto& path : photos_in(kodak_folder)) photos.push_back(load_image(path));
  if (photos.empty()) throw Error(fmt::format("there are no photos in {}", kodak_folder));
  const Image plane = colour_plane();
  const CifarPixels pixels = read_cifar(cifar_folder);
  const std::array trainers{std::pair{"published", train_paper_model(pixels, kPublishedSchedule)},
                            std::pair{"joint", train_paper_model(pixels, kPaperSchedule)}};

  fmt::print("| Pictures | Trainer | Result | MSE | PSNR | SSIM | Chi-square | Intersection |\n");
  fmt::print("|---|---|---|---|---|---|---|---|\n");
  std::vector<Image> sheet;
  for (const auto& [name, model] : trainers) {
    print_means(name, model, "Colour plane", {plane});
    print_means(name, model, "Kodak", photos);
    for (const Image& shown : {plane, photos.back()}) {
      sheet.push_back(shown);
      for (Image& picture : input_and_outputs(model, shown)) sheet.push_back(std::move(picture));
    }
  }
  save_sheet(sheet, 1 + kRowNames.size(), 256, "qffnn-experiment.png");
}

}  // namespace
}  // namespace quatlight

int main(int argc, char** argv) try {
  if (argc != 3) throw quatlight::Error("usage: qffnn-experiment CIFAR_TRAIN_DIR KODAK_DIR");
  quatlight::run(argv[1], argv[2]);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
