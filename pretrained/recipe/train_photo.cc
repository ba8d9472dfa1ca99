// Makes pretrained/photo.qlm. If it is stopped, the same command goes on from its checkpoints.
#include <fmt/core.h>

#include "core/model/model_file.h"
#include "plugin/common/threads.h"
#include "pretrained/recipe/photo_networks.h"
#include "pretrained/recipe/photo_report.h"
#include "pretrained/recipe/photo_stages.h"

int main(int argc, char** argv) try {
  using namespace quatlight;
  using namespace quatlight::recipe;
  if (argc != 4) throw Error("usage: train-photo DATA_DIR CHECKPOINT_DIR MODEL_FILE");
  const std::filesystem::path checkpoints = argv[2];
  make_folder(checkpoints);
  const ParallelFor parallel_for = threaded_for();
  const PhotoData data = load_photo_data(argv[1], parallel_for);

  Model model = untrained_photo_model();
  model.provenance = {{"data", "see pretrained/DATA.md"},
                      {"method", "backpropagation and Adam, stage by stage"},
                      {"recipe", "pretrained/recipe/train_photo.cc"}};
  const auto train = [&](const char* name, Network& network, const auto& stage) {
    network = run_stage(network, stage, data, checkpoints / name, parallel_for);
    AtomicFile file(argv[3], Overwrite::yes);
    file.write(serialise_model(model));
    file.commit();
  };
  train("light", model.stages->light, light_stage());
  train("noise", model.stages->noise, noise_stage(model));
  train("rgb", model.rgb, tone_stage(model, Product::sandwich));
  train("hsv", model.hsv, tone_stage(model, Product::split_sandwich));
  print_validation_scores(model, data.validation, parallel_for);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
