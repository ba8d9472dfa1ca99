// Untrained models of both families, with every kind of link and activation between them.
#pragma once

#include "core/model/check_model.h"
#include "core/model/tone_network.h"

namespace quatlight {

inline Model with_random_weights(Model model, float output_scale) {
  Random random(1);
  for_each_network(
      model, [&](const char*, Network& network) { initialise(network, random, output_scale); });
  return model;
}

inline Model small_paper_model() {
  const ToneShape shape{.width = 2};
  return with_random_weights({{},
                              tone_network(Product::sandwich, shape),
                              tone_network(Product::split_sandwich, shape),
                              {}},
                             1);
}

inline Model small_photo_model() {
  using enum LinkKind;
  const Network light{Product::hamilton,
                      {2},
                      {{2, Activation::relu, {{0, strided, 2}}},
                       {2, Activation::hardtanh, {{1, strided, 3}}},
                       {1, Activation::none, {{2, convolution, 1}}},
                       {1, Activation::none, {{2, convolution, 3}, {3, mean, 1}}}},
                      {}};
  const Network noise{Product::hamilton,
                      {1},
                      {{2, Activation::relu, {{0, strided, 4}}},
                       {2, Activation::relu, {{1, convolution, 3}, {1, skip, 1}}},
                       {2, Activation::none, {{1, factor, 1}, {2, factor, 1}}},
                       {1, Activation::none, {{3, transposed, 2}}}},
                      {}};
  const ToneShape shape{.width = 2, .takes_lift = true};
  return with_random_weights({Stages{light, noise},
                              tone_network(Product::sandwich, shape),
                              tone_network(Product::split_sandwich, shape),
                              {}},
                             0.2F);
}

}  // namespace quatlight
