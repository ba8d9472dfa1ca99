#include "pretrained/recipe/cifar.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/metrics/metrics.h"
#include "core/model/tone_network.h"
#include "core/training/tone_jacobian.h"
#include "plugin/common/threads.h"
#include "plugin/files/load.h"

namespace quatlight {

CifarPixels read_cifar(const std::filesystem::path& folder) {
  constexpr size_t kPhotos = 10'000;
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".png") paths.push_back(entry.path());
  }
  if (paths.size() < kPhotos) {
    throw Error(fmt::format("{} holds fewer than {} PNG files", folder.string(), kPhotos));
  }
  std::ranges::sort(paths);
  CifarPixels pixels;
  Random random(1);
  for (size_t index = 0; index < kPhotos; ++index) {
    const Image good = load_image(paths[index * paths.size() / kPhotos]);
    const bool validates = index % 10 == 0;
    (validates ? pixels.validation : pixels.training)
        .draw({darkened_as_in_paper(good), {}}, good, false, validates ? 8 : 32, random);
  }
  return pixels;
}

Model train_paper_model(const CifarPixels& pixels, const ToneSchedule& schedule) {
  Model model{{}, tone_network(Product::sandwich), tone_network(Product::split_sandwich), {}};
  Random random(schedule.seed);
  initialise(model.rgb, random);
  initialise(model.hsv, random);
  const auto decibels = [](const Network& network, std::span<const ToneSample> samples) {
    return psnr(255 * 255 * ToneJacobian(network).mean_squared_error(samples));
  };
  const auto report = [&](int rounds, const Model& best) {
    fmt::print(stderr, "step {}: QFFNN {:.2f} dB, SQFFNN {:.2f} dB\n",
               rounds * schedule.steps_per_round, decibels(best.rgb, pixels.validation.rgb),
               decibels(best.hsv, pixels.validation.hsv));
    return true;
  };
  return train_tone_networks(std::move(model), pixels.training, pixels.validation, schedule, report,
                             threaded_for());
}

}  // namespace quatlight
