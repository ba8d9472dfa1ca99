#include "core/network/network.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/error.h"

namespace quatlight {
namespace {

constexpr int kMostInputs = 4;
constexpr int kMostLayers = 32;
constexpr int kMostLinks = 4;
constexpr int kMostChannels = 256;
constexpr int kDeepestLevel = 6;

int level_through(const Network& network, const Link& link) {
  return network.level(link.from) + (link.kind == LinkKind::strided ? 1 : 0) -
         (link.kind == LinkKind::transposed ? 1 : 0);
}

int weights_per_output(const Network& network, const Link& link) {
  return link.has_weights() ? network.maps(link.from) * link.kernel * link.kernel : 0;
}

void require(bool holds, const char* otherwise) {
  if (!holds) throw Error(otherwise);
}

bool kernel_fits(const Link& link) {
  if (!link.has_weights()) return link.kernel == 1;
  if (link.kind == LinkKind::convolution) return link.kernel == 1 || link.kernel == 3;
  return link.kernel >= 2 && link.kernel <= 4;
}

void check_layer(const Network& network, int node) {
  const std::vector<Link>& links = network.layer_at(node).links;
  require(!links.empty() && links.size() <= kMostLinks, "a layer must have 1 to 4 links");
  const bool is_product = network.layer_at(node).is_product();
  for (const Link& link : links) {
    require((link.kind == LinkKind::factor) == is_product && (!is_product || links.size() == 2),
            "a layer with a factor must have two, and no other link");
    require(link.from >= 0 && link.from < node, "a link must come from an earlier layer");
    require(kernel_fits(link), "a link has a kernel size that its kind does not allow");
    require(level_through(network, link) == network.level(node), "a layer's links differ in size");
    require(link.has_weights() || network.maps(link.from) == network.maps(node),
            "a link without weights must keep the number of maps");
    require(link.kind != LinkKind::transposed ||
                std::count_if(links.begin(), links.end(),
                              [](const Link& other) { return other.has_weights(); }) == 1,
            "a transposed link must be its layer's only one with weights");
  }
  require(network.level(node) >= 0 && network.level(node) <= kDeepestLevel,
          "a layer must have 1/64 to all of the input's size");
}

// A random unit axis, a uniform phase, and a chi-distributed modulus of mean square `power`.
void draw_polar(float* weight, float power, Random& random) {
  float chi_squared = 0;
  for (int degree = 0; degree < 4; ++degree) chi_squared += std::pow(random.normal(), 2.0F);
  const float modulus = std::sqrt(chi_squared * power / 4);
  const float phase = random.uniform(-std::numbers::pi_v<float>, std::numbers::pi_v<float>);
  const std::array axis{random.normal(), random.normal(), random.normal()};
  const float along_axis = modulus * std::sin(phase) / std::hypot(axis[0], axis[1], axis[2]);
  weight[0] = modulus * std::cos(phase);
  for (int index = 0; index < 3; ++index) weight[index + 1] = along_axis * axis[index];
}

void draw_weight(Product product, float* weight, float power, Random& random) {
  if (product == Product::real) {
    *weight = std::sqrt(power) * random.normal();
    return;
  }
  draw_polar(weight, power, random);
  if (product == Product::split_sandwich) {
    // Start well inside the null cone.
    const float shrink =
        std::min(1.0F, 0.3F * std::hypot(weight[0], weight[1]) / std::hypot(weight[2], weight[3]));
    weight[2] *= shrink;
    weight[3] *= shrink;
  }
}

}  // namespace

int Network::level(int node) const {
  return node < input_count() ? 0 : level_through(*this, layer_at(node).links.front());
}

size_t Network::weights_offset(int node, size_t link) const {
  size_t offset = 0;
  for (int at = input_count(); at < std::min(node + 1, node_count()); ++at) {
    const Layer& layer = layer_at(at);
    const size_t links_before = at == node ? link : layer.links.size();
    for (size_t index = 0; index < links_before; ++index) {
      offset += layer.maps * weights_per_output(*this, layer.links[index]) * weight_size(product);
    }
    if (at < node) offset += channels(at);
  }
  return offset;
}

void check_layers(const Network& network) {
  require(!network.input_maps.empty() && network.input_maps.size() <= kMostInputs,
          "a network must have 1 to 4 inputs");
  require(!network.layers.empty() && network.layers.size() <= kMostLayers,
          "a network must have 1 to 32 layers");
  for (int node = 0; node < network.node_count(); ++node) {
    const int maps = network.maps(node);
    require(maps >= 1 && maps <= kMostChannels / components(network.product),
            "a layer must have 1 to 256 channels");
    if (node >= network.input_count()) check_layer(network, node);
  }
}

void initialise(Network& network, Random& random, float output_scale) {
  check_layers(network);
  network.parameters.assign(network.parameter_count(), 0);
  for (int node = network.input_count(); node < network.node_count(); ++node) {
    const Layer& layer = network.layer_at(node);
    float fan_in = 0;
    float fan_out = 0;
    for (const Link& link : layer.links) {
      const float reached = link.kind == LinkKind::transposed ? 0.25F : 1;
      fan_in += reached * static_cast<float>(weights_per_output(network, link));
      fan_out += static_cast<float>(layer.maps * link.kernel * link.kernel);
    }
    // |w x| = |w| |x| for quaternions too, so fans count maps and not channels.
    float power = 2 / (layer.activation == Activation::relu ? fan_in : fan_in + fan_out);
    if (node == network.node_count() - 1) power *= output_scale * output_scale;
    const size_t end = network.bias_offset(node);
    for (size_t at = network.weights_offset(node, 0); at < end;
         at += weight_size(network.product)) {
      draw_weight(network.product, &network.parameters[at], power, random);
    }
  }
  keep_regular(network);
}

std::vector<size_t> weight_offsets(const Network& network) {
  std::vector<size_t> offsets;
  for (int node = network.input_count(); node < network.node_count(); ++node) {
    const size_t end = network.bias_offset(node);
    for (size_t at = network.weights_offset(node, 0); at < end;
         at += weight_size(network.product)) {
      offsets.push_back(at);
    }
  }
  return offsets;
}

void keep_regular(Network& network) {
  if (components(network.product) != 3) return;
  for (const size_t at : weight_offsets(network))
    keep_regular(network.product, &network.parameters[at]);
}

}  // namespace quatlight
