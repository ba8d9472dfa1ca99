// Makes pretrained/paper.qlm.
#include <fmt/core.h>

#include "core/model/model_file.h"
#include "plugin/common/atomic_file.h"
#include "pretrained/recipe/cifar.h"

int main(int argc, char** argv) try {
  using namespace quatlight;
  if (argc != 3) throw Error("usage: train-paper CIFAR_TRAIN_DIR MODEL_FILE");
  AtomicFile file(argv[2], Overwrite::yes);
  Model model = train_paper_model(read_cifar(argv[1]), kPaperSchedule);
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
