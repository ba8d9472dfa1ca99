// Everything that one choice of `model` stands for.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/network/network.h"

namespace quatlight {

// What the `photo` family does before the tone networks.
struct Stages {
  Network light;  // Hamilton; one input of 2 maps; 1 map out at a quarter of the thumbnail's size
  Network noise;  // Hamilton; one input of 1 map; 1 map out at full size

  bool operator==(const Stages&) const = default;
};

// Without stages (the `paper` family) a tone network has one input, the encoded pixels, and gives
// the encoded result. With them it has a second input, the lift (in all three components), and
// gives a correction that is added to its first input.
struct Model {
  std::optional<Stages> stages;
  Network rgb;  // QFFNN
  Network hsv;  // SQFFNN
  std::map<std::string, std::string> provenance;

  bool operator==(const Model&) const = default;
};

}  // namespace quatlight
