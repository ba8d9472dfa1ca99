// Trains the QCAE and the CAE on grey kodim05, and tests them on two colour photos.
#include <fmt/core.h>

#include <ctime>

#include "core/base/error.h"
#include "core/metrics/metrics.h"
#include "plugin/common/threads.h"
#include "plugin/files/load.h"
#include "tests/experiments/grey_to_colour.h"
#include "tests/experiments/sheet.h"

namespace quatlight {
namespace {

Network trained(const char* name, Product product, const Image& picture, int steps) {
  constexpr float kRate = 5e-4F;
  const ReconstructionLoss loss(picture);
  const ParallelFor parallel_for = threaded_for();
  GradientTrainer trainer(autoencoder(product));
  const std::clock_t start = std::clock();
  for (int step = 1; step <= steps; ++step) {
    const float error = trainer.step(kRate, loss.bands(), std::cref(loss), parallel_for);
    if (step % 250 != 0 && step != steps) continue;
    fmt::print(stderr, "{} ({} parameters) step {}: loss {:.2e}, {:.1f} ms of CPU a step\n", name,
               trainer.network().parameters.size(), step, error,
               1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / step);
  }
  return trainer.network();
}

void print_scores(const char* model, const char* photo, const Image& result,
                  const Image& reference) {
  fmt::print("{} {} {:.2f} {:.3f}\n", model, photo, psnr(result, reference),
             ssim(result, reference));
}

void run(const std::filesystem::path& folder, int steps) {
  const auto load = [&](const std::string& name) { return load_image(folder / (name + ".png")); };
  const Image training = rounded_to_8_bits(grey(load("kodim05")));
  const std::array tests{std::pair{"kodim23", load("kodim23")},
                         std::pair{"kodim04", load("kodim04")}};
  const Network qcae = trained("qcae", Product::hamilton, training, steps);
  const Network cae = trained("cae", Product::real, training, steps);
  std::vector<Image> sheet;
  for (const auto& [name, photo] : tests) {
    const Image by_qcae = reconstruct(qcae, photo);
    const Image by_cae = reconstruct(cae, photo);
    print_scores("qcae", name, by_qcae, photo);
    print_scores("cae", name, by_cae, photo);
    print_scores("cae-against-grey", name, by_cae, rounded_to_8_bits(grey(photo)));
    sheet.insert(sheet.end(), {training, photo, by_qcae, by_cae});
  }
  save_sheet(sheet, 4, 384, "qcae-experiment.png");
}

}  // namespace
}  // namespace quatlight

int main(int argc, char** argv) try {
  if (argc != 2 && argc != 3) throw quatlight::Error("usage: qcae-experiment KODAK_DIR [STEPS]");
  quatlight::run(argv[1], argc == 3 ? std::stoi(argv[2]) : 3000);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
