#include "tests/core/support/twin_network.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/algebra/quaternion.h"

namespace quatlight::testing {
namespace {

using Value = std::array<double, 4>;

Value multiply(Product product, const float* w, const Value& x) {
  if (product == Product::real) return {w[0] * x[0]};
  if (product == Product::split_sandwich) {
    const auto y = sandwich(SplitQuaternion<double>{w[0], w[1], w[2], w[3]}, {0, x[0], x[1], x[2]});
    return {y.i, y.j, y.k};
  }
  const Quaternion<double> weight{w[0], w[1], w[2], w[3]};
  if (product == Product::sandwich) {
    const auto y = sandwich(weight, {0, x[0], x[1], x[2]});
    return {y.i, y.j, y.k};
  }
  const auto y = weight * Quaternion<double>{x[0], x[1], x[2], x[3]};
  return {y.e, y.i, y.j, y.k};
}

// The source coordinate that kernel position `k` gives to `position`, or -1 for none.
int source_of(const Link& link, int position, int k) {
  const int offset = k - (link.kernel - 1) / 2;
  if (link.kind == LinkKind::convolution) return position + offset;
  if (link.kind == LinkKind::strided) return 2 * position + offset;
  return (position - offset) % 2 == 0 ? (position - offset) / 2 : -1;
}

void add_weighted(Product product, const Link& link, const float* weight, const Tensor& source,
                  Tensor& sum) {
  const int size = components(product);
  for (int to = 0; to < sum.channels; to += size) {
    for (int from = 0; from < source.channels; from += size) {
      for (int k = 0; k < link.kernel * link.kernel; ++k, weight += weight_size(product)) {
        for (int at = 0; at < sum.size.area(); ++at) {
          const int x = at % sum.size.width;
          const int y = at / sum.size.width;
          Value value{};
          for (int part = 0; part < size; ++part) {
            value[part] = source.at(from + part, source_of(link, x, k % link.kernel),
                                    source_of(link, y, k / link.kernel));
          }
          value = multiply(product, weight, value);
          for (int part = 0; part < size; ++part) sum.at(to + part, x, y) += value[part];
        }
      }
    }
  }
}

void add_unweighted(const Link& link, const Tensor& source, Tensor& sum) {
  const int64_t area = sum.size.area();
  for (int channel = 0; channel < sum.channels; ++channel) {
    const double* values = &source.values[channel * area];
    const double mean = std::reduce(values, values + area) / static_cast<double>(area);
    for (int at = 0; at < area; ++at) {
      sum.values[channel * area + at] += link.kind == LinkKind::mean ? mean : values[at];
    }
  }
}

}  // namespace

Tensor random_tensor(int channels, Size size, Random& random) {
  Tensor tensor(channels, size);
  for (double& value : tensor.values) value = random.uniform(-1, 1);
  return tensor;
}

double twin_activation(Activation activation, double value) {
  if (activation == Activation::relu) return std::max(value, 0.0);
  if (activation == Activation::hardtanh) return std::clamp(value, -1.0, 1.0);
  return activation == Activation::tanh ? std::tanh(value) : value;
}

Tensor run_twin(const Network& network, std::vector<Tensor> inputs) {
  std::vector<Tensor> nodes = std::move(inputs);
  for (int node = network.input_count(); node < network.node_count(); ++node) {
    Size size = nodes[0].size;
    for (int level = 0; level < network.level(node); ++level) {
      size = {(size.width + 1) / 2, (size.height + 1) / 2};
    }
    Tensor sum(network.channels(node), size);
    const Layer& layer = network.layer_at(node);
    for (size_t index = 0; index < layer.links.size(); ++index) {
      const Link& link = layer.links[index];
      if (layer.is_product()) {
        std::ranges::transform(nodes[layer.links[0].from].values, nodes[layer.links[1].from].values,
                               sum.values.begin(), std::multiplies());
        break;
      }
      const float* weights = &network.parameters[network.weights_offset(node, index)];
      link.has_weights() ? add_weighted(network.product, link, weights, nodes[link.from], sum)
                         : add_unweighted(link, nodes[link.from], sum);
    }
    for (size_t at = 0; at < sum.values.size(); ++at) {
      const double bias = network.parameters[network.bias_offset(node) + at / size.area()];
      sum.values[at] = twin_activation(layer.activation, sum.values[at] + bias);
    }
    nodes.push_back(std::move(sum));
  }
  return nodes.back();
}

Network network_of_every_link(Product product, Activation activation, bool with_mean) {
  using enum LinkKind;
  Network network{product,
                  {1, 2},
                  {{2, activation, {{0, convolution, 3}, {1, convolution, 1}}},           // 2
                   {1, activation, {{2, strided, 3}, {0, strided, 2}}},                   // 3
                   {2, activation, {{3, strided, 4}}},                                    // 4
                   {1, activation, {{4, strided, 2}}},                                    // 5
                   {1, activation, {{5, convolution, 3}, {5, with_mean ? mean : skip}}},  // 6
                   {2, activation, {{6, transposed, 2}, {4, skip}}},                      // 7
                   {1, activation, {{7, transposed, 3}}},                                 // 8
                   {1, activation, {{8, convolution, 1}, {2, strided, 2}, {3, skip}}},    // 9
                   {2, activation, {{9, transposed, 4}, {2, skip}, {1, skip}}},           // 10
                   {2, activation, {{10, factor}, {2, factor}}},                          // 11
                   {1, Activation::none, {{11, convolution, 3}}}},
                  {}};
  Random random(7);
  initialise(network, random);
  for (int node = network.input_count(); node < network.node_count(); ++node) {
    for (int channel = 0; channel < network.channels(node); ++channel) {
      network.parameters[network.bias_offset(node) + channel] = random.uniform(-0.2F, 0.3F);
    }
  }
  return network;
}

}  // namespace quatlight::testing
