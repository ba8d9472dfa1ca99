// Backpropagation through what a Forward has just computed. One thread at a time.
#pragma once

#include <span>
#include <vector>

#include "core/network/forward.h"

namespace quatlight {

// The transposes of a network's matrices, which carry errors back to each layer's sources.
class AdjointNetwork {
 public:
  struct Tap {
    int error_channel;  // as [pass][channel]
    Offset offset;
    size_t weights_at;  // in the forward matrices, for the source's first channel
    size_t stride;      // to the next channel
  };
  // Everything that one layer sends back to one source, or to one phase of it.
  struct Route {
    int to;
    int phase;
    std::vector<Tap> taps;
    std::vector<float> matrix;
  };

  // Borrows the network. Call update() whenever its parameters have changed.
  explicit AdjointNetwork(const LoweredNetwork& lowered);
  void update();

  const LoweredNetwork& lowered() const { return lowered_; }
  const std::vector<Route>& routes(int node) const { return routes_[node]; }

 private:
  const LoweredNetwork& lowered_;
  std::vector<std::vector<Route>> routes_;
};

class Backward {
 public:
  Backward(const AdjointNetwork& adjoint, const Forward& forward)
      : adjoint_(adjoint), forward_(forward) {}

  // Zeros of the output's shape, for the caller to fill with the loss's gradient.
  Planes& start();
  // Adds to a gradient by LoweredNetwork::matrices().
  void run(std::span<float> matrix_gradient);

 private:
  void through_layer(int node, std::span<float> matrix_gradient);
  void send(const AdjointNetwork::Route& route, const Planes& errors);
  // The node's errors so far, ready to be added to.
  Planes& accumulator(int node);

  const AdjointNetwork& adjoint_;
  const Forward& forward_;
  std::vector<Planes> errors_;
  std::vector<bool> reached_;
  std::vector<Planes> sent_phases_;   // on their way to a strided link's source
  std::vector<Planes> split_errors_;  // of transposed layers
  std::vector<Planes> merged_;
};

}  // namespace quatlight
