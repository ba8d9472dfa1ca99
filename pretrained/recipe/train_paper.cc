// Makes pretrained/paper.qlm.
#include <fmt/core.h>

#include "core/model/model_file.h"
#include "core/training/anchors.h"
#include "plugin/common/atomic_file.h"
#include "pretrained/recipe/cifar.h"

int main(int argc, char** argv) try {
  using namespace quatlight;
  if (argc != 3) throw Error("usage: train-paper CIFAR_TRAIN_DIR MODEL_FILE");
  AtomicFile file(argv[2], Overwrite::yes);
  CifarPixels pixels = read_cifar(argv[1]);
  // Real photos have lamps, brighter than anything in the paper's task.
  Random random(1);
  add_anchors(pixels.training, false, random);
  add_anchors(pixels.validation, false, random);
  Model model = train_paper_model(pixels, kPaperSchedule);
  model.provenance = {{"data", "CIFAR-10 (Krizhevsky, 2009), value times 0.2"},
                      {"method", "joint extended Kalman filter"},
                      {"recipe", "pretrained/recipe/train_paper.cc"}};
  file.write(serialise_model(model));
  file.commit();
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
