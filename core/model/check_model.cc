#include "core/model/check_model.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "core/base/error.h"
#include "core/model/tone_network.h"

namespace quatlight {
namespace {

constexpr float kLargestParameter = 1e4F;
constexpr double kMostWorkPerPixel = 50'000;  // multiply-adds; the light network runs only once
constexpr int kDeepestNoiseLevel = 4;
constexpr int kFarthestNoiseReach = 128;  // pixels
constexpr int kLightMapLevel = 2;

// An upper bound on how far the output looks, which sets the margin of every tile.
int reach(const Network& network) {
  std::vector<int> reaches(network.node_count());
  for (int node = network.input_count(); node < network.node_count(); ++node) {
    for (const Link& link : network.layer_at(node).links) {
      const int level = std::min(network.level(node), network.level(link.from));
      reaches[node] = std::max(reaches[node], reaches[link.from] + (link.kernel / 2 << level));
    }
  }
  return reaches.back();
}

void check_stage(const Network& network, int input_maps, int output_level) {
  const int output = network.node_count() - 1;
  if (network.product != Product::hamilton) throw Error("it has the wrong kind of weights");
  if (network.input_maps != std::vector{input_maps}) throw Error("it has the wrong inputs");
  if (network.maps(output) != 1) throw Error("it must give one map");
  if (network.level(output) != output_level) throw Error("its output has the wrong size");
}

void check_noise_network(const Network& network) {
  check_stage(network, 1, 0);
  for (int node = network.input_count(); node < network.node_count(); ++node) {
    if (network.level(node) > kDeepestNoiseLevel) throw Error("it halves the size too often");
    for (const Link& link : network.layer_at(node).links) {
      if (link.kind == LinkKind::mean) throw Error("only the light network may take a mean");
    }
  }
  if (reach(network) > kFarthestNoiseReach) throw Error("it looks too far around each pixel");
}

void check_parameters(const Network& network) {
  if (network.parameters.size() != network.parameter_count()) {
    throw Error("its weights do not fit its layers");
  }
  for (const float parameter : network.parameters) {
    if (!std::isfinite(parameter)) throw Error("a weight is NaN or infinite");
    if (std::abs(parameter) > kLargestParameter) throw Error("a weight is too large");
  }
  if (components(network.product) != 3) return;
  // Looser than keep_regular(), so that rounding cannot fail a weight that it has moved.
  for (const size_t at : weight_offsets(network)) {
    const float* weight = &network.parameters[at];
    const float time_like = std::hypot(weight[0], weight[1]);
    const float space_like = std::hypot(weight[2], weight[3]);
    if (time_like + space_like < 1e-6F) throw Error("a weight is zero");
    if (network.product == Product::split_sandwich &&
        std::abs(time_like - space_like) < 0.01F * (time_like + space_like)) {
      throw Error("a weight lies on the null cone");
    }
  }
}

template <typename Check>
void check_each(const Model& model, const Check& check) {
  for_each_network(model, [&](std::string_view name, const Network& network) {
    try {
      check(name, network);
    } catch (const Error& error) {
      throw Error(fmt::format("the model's {} network is unusable: {}", name, error.what()));
    }
  });
}

}  // namespace

double work_per_pixel(const Network& network) {
  double work = 0;
  for (int node = network.input_count(); node < network.node_count(); ++node) {
    for (const Link& link : network.layer_at(node).links) {
      const int taps =
          link.has_weights() ? network.channels(link.from) * link.kernel * link.kernel : 1;
      const int level = std::max(network.level(node), network.level(link.from));
      work += std::ldexp(network.channels(node) * taps, -2 * level);
    }
  }
  return work;
}

void check_model_layers(const Model& model) {
  check_each(model, [&](std::string_view name, const Network& network) {
    check_layers(network);
    if (name == "light") check_stage(network, 2, kLightMapLevel);
    if (name == "noise") check_noise_network(network);
    if (name == "rgb") check_tone_network(network, Product::sandwich, model.stages.has_value());
    if (name == "hsv")
      check_tone_network(network, Product::split_sandwich, model.stages.has_value());
    if (name != "light" && work_per_pixel(network) > kMostWorkPerPixel) {
      throw Error(fmt::format("it takes over {} multiply-adds per pixel", kMostWorkPerPixel));
    }
  });
}

void check_model(const Model& model) {
  check_model_layers(model);
  check_each(model, [](std::string_view, const Network& network) { check_parameters(network); });
}

}  // namespace quatlight
