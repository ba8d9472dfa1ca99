// The slow, obvious twin of the kernels and both executors: each weight acts through the algebra
// itself, in double precision, on pictures padded with zeros.
#pragma once

#include <vector>

#include "core/image/geometry.h"
#include "core/network/network.h"

namespace quatlight::testing {

struct Tensor {
  Tensor(int channels, Size size)
      : channels(channels), size(size), values(channels * size.area()) {}

  double& at(int channel, int x, int y) { return values[index(channel, x, y)]; }
  double at(int channel, int x, int y) const {
    const bool inside = x >= 0 && y >= 0 && x < size.width && y < size.height;
    return inside ? values[index(channel, x, y)] : 0;
  }
  size_t index(int channel, int x, int y) const {
    return (channel * size.height + y) * size.width + x;
  }

  int channels;
  Size size;
  std::vector<double> values;
};

Tensor random_tensor(int channels, Size size, Random& random);

double twin_activation(Activation activation, double value);

Tensor run_twin(const Network& network, std::vector<Tensor> inputs);

// Two inputs, and every kind of link at every kernel size. The weights and biases are random.
Network network_of_every_link(Product product, Activation activation, bool with_mean);

}  // namespace quatlight::testing
