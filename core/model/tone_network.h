// QFFNN and SQFFNN: a 3x3 neighbourhood in, one pixel out, tanh throughout.
#pragma once

#include "core/network/network.h"

namespace quatlight {

struct ToneShape {
  int width = 9;            // neurons in each hidden layer
  int depth = 1;            // hidden layers
  bool takes_lift = false;  // the second input of a model with stages
};

// Product::sandwich gives QFFNN and Product::split_sandwich SQFFNN. Call initialise() next.
Network tone_network(Product product, const ToneShape& shape = {});

// Throws Error unless the layers, which have passed check_layers(), have the form that
// tone_network() gives, at any widths and with any activations.
void check_tone_network(const Network& network, Product product, bool takes_lift);

}  // namespace quatlight
