#include "core/model/tone_network.h"

#include "core/base/error.h"

namespace quatlight {

Network tone_network(Product product, const ToneShape& shape) {
  Network network{product, std::vector<int>(shape.takes_lift ? 2 : 1, 1), {}, {}};
  std::vector<Link> links{{0, LinkKind::convolution, 3}};
  if (shape.takes_lift) links.push_back({1, LinkKind::convolution, 1});
  for (int layer = 0; layer <= shape.depth; ++layer) {
    network.layers.push_back({layer < shape.depth ? shape.width : 1, Activation::tanh, links});
    links = {{network.node_count() - 1, LinkKind::convolution, 1}};
  }
  return network;
}

void check_tone_network(const Network& network, Product product, bool takes_lift) {
  const int depth = static_cast<int>(network.layers.size()) - 1;
  const Network form = tone_network(product, {.depth = depth, .takes_lift = takes_lift});
  if (network.product != product) throw Error("it has the wrong kind of weights");
  if (network.input_maps != form.input_maps) throw Error("it has the wrong inputs");
  if (network.layers.back().maps != 1) throw Error("it must give one map");
  for (int layer = 0; layer <= depth; ++layer) {
    if (network.layers[layer].links != form.layers[layer].links) {
      throw Error("it must be one 3x3 layer followed by 1x1 layers");
    }
  }
}

}  // namespace quatlight
