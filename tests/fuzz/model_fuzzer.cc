// Any bytes either are refused with an Error or give a model that renders without fault.
#include <cstdlib>
#include <span>

#include "core/base/error.h"
#include "core/inference/enhancer.h"
#include "core/model/model_file.h"
#include "tests/core/model/small_models.h"

namespace quatlight {
namespace {

// A change to a file's layers hardly ever fits its weights, so short inputs are read as edits to a
// model's stages, four bytes each, after which the weights are drawn afresh.
std::string file_with_edits(std::span<const uint8_t> edits) {
  Model model = small_photo_model();
  for (; edits.size() >= 4; edits = edits.subspan(4)) {
    std::vector<Layer>& layers = (edits[0] < 64 ? model.stages->light : model.stages->noise).layers;
    const Link link{edits[2] % 8, static_cast<LinkKind>(edits[3] % 6), 1 + edits[3] / 6 % 4};
    Layer& layer = layers[edits[1] % layers.size()];
    switch (edits[0] % 6) {
      case 0:
        layer.links = {link};
        break;
      case 1:
        layer.links.push_back(link);
        break;
      case 2:
        layer.maps = 1 + edits[2] % 5;
        break;
      case 3:
        layer.activation = static_cast<Activation>(edits[2] % 4);
        break;
      case 4:
        layers.push_back({1, Activation::none, {link}});
        break;
      default:
        if (layers.size() > 1) layers.pop_back();
    }
  }
  check_model_layers(model);
  return serialise_model(with_random_weights(model, 1));
}

void render(const Model& model, uint64_t seed) {
  Random random(seed);
  Image picture({1 + random.below(40), 1 + random.below(20)});
  for (float& sample : picture.samples) sample = random.uniform(0, 0.3F);
  const Image result = enhance(model, {.mode = static_cast<Mode>(random.below(4))}, picture);
  if (!std::isfinite(result.mean())) std::abort();
}

}  // namespace
}  // namespace quatlight

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace quatlight;
  Model model;
  try {
    model = parse_model(size <= 64 ? file_with_edits({data, size})
                                   : std::string(reinterpret_cast<const char*>(data), size));
  } catch (const Error&) {
    return 0;
  }
  render(model, std::hash<std::string_view>()({reinterpret_cast<const char*>(data), size}));
  return 0;
}
