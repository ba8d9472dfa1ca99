#include "pretrained/recipe/photo_networks.h"

#include "core/model/tone_network.h"
#include "core/training/noise_trainer.h"

namespace quatlight::recipe {
namespace {

using enum LinkKind;
using enum Activation;

// Returns the new layer's node.
int add(Network& network, int maps, Activation activation, std::vector<Link> links) {
  network.layers.push_back({maps, activation, std::move(links)});
  return network.node_count() - 1;
}

// Down to one summary of the whole photo, and back up to the map.
Network light_network() {
  Network net{Product::hamilton, {2}, {}, {}};
  const int at_32 = add(net, 4, relu, {{0, strided, 2}});
  const int at_16 = add(net, 8, relu, {{at_32, strided, 3}});
  const int at_8 = add(net, 12, relu, {{at_16, strided, 3}});
  const int at_4 = add(net, 16, relu, {{at_8, strided, 3}});
  const int parts = add(net, 16, relu, {{at_4, convolution, 3}});
  const int whole = add(net, 16, none, {{parts, mean}});
  const int verdict = add(net, 16, relu, {{whole, convolution, 1}});
  const int up_4 = add(net, 16, relu, {{verdict, convolution, 1}, {parts, convolution, 1}});
  const int up_8 = add(net, 12, relu, {{up_4, transposed, 2}, {at_8, skip}});
  const int mixed_8 = add(net, 12, relu, {{up_8, convolution, 3}});
  const int up_16 = add(net, 8, relu, {{mixed_8, transposed, 2}, {at_16, skip}});
  const int mixed_16 = add(net, 4, relu, {{up_16, convolution, 3}});
  add(net, 1, none, {{mixed_16, convolution, 3}});
  Random random(1);
  initialise(net, random, 0.05F);
  return net;
}

// The wide layers work at reduced size. They cannot carry every pixel's own grain, so a narrow
// filter at full size picks that out, and they decide how much of it to remove.
Network noise_network() {
  Network net{Product::hamilton, {1}, {}, {}};
  const int half = add(net, 4, relu, {{0, strided, 4}});
  const int quarter = add(net, 8, relu, {{half, strided, 2}});
  const int eighth = add(net, 8, relu, {{quarter, strided, 2}});
  const int mixed_eighth = add(net, 8, relu, {{eighth, convolution, 3}});
  const int up_quarter = add(net, 8, relu, {{mixed_eighth, transposed, 2}, {quarter, skip}});
  const int mixed_quarter = add(net, 8, relu, {{up_quarter, convolution, 3}});
  const int up_half = add(net, 4, relu, {{mixed_quarter, transposed, 2}, {half, skip}});
  const int mixed_half = add(net, 4, relu, {{up_half, convolution, 3}, {0, strided, 4}});
  const int gate = add(net, 1, hardtanh, {{up_half, transposed, 2}});
  const int grain = add(net, 1, none, {{0, convolution, 3}});
  const int gated = add(net, 1, none, {{gate, factor}, {grain, factor}});
  add(net, 1, none, {{mixed_half, transposed, 4}, {gated, skip}});
  Random random(2);
  initialise(net, random, 0.5F);
  scale_input_sums(net, kNoiseAdam.input_sum_rate, net.parameters);
  return net;
}

// Each hidden neuron starts saturated where no light was added, and awake around a lift of its own.
// Leaving good photos alone is then nearly learnt, and retraining can still undo it.
Network sleeping_tone_network(Product product) {
  constexpr float kDepth = 3;
  Network net = tone_network(product, {.takes_lift = true});
  Random random(3);
  initialise(net, random, 0.02F);
  // Averaging split weights would bring some near the null cone.
  if (product == Product::sandwich) scale_input_sums(net, 0.3F, net.parameters);
  const int hidden = net.input_count();
  const size_t neurons = net.maps(hidden);
  for (size_t neuron = 0; neuron < neurons; ++neuron) {
    const float awake_at =
        0.55F + 0.4F * static_cast<float>(neuron) / static_cast<float>(neurons - 1);
    std::ranges::copy(std::array{kDepth / awake_at, 0.0F, 0.0F, 0.0F},
                      &net.parameters[net.weights_offset(hidden, 1) + 4 * neuron]);
    float* bias = &net.parameters[net.bias_offset(hidden) + 3 * neuron];
    std::fill_n(bias, 3, -kDepth);
    // No split weight can negate the value, so neurons that pass it on could never cancel it out.
    if (product == Product::split_sandwich) bias[0] = kDepth;
  }
  keep_regular(net);
  return net;
}

}  // namespace

Model untrained_photo_model() {
  return {Stages{light_network(), noise_network()},
          sleeping_tone_network(Product::sandwich),
          sleeping_tone_network(Product::split_sandwich),
          {}};
}

}  // namespace quatlight::recipe
