// Runs a network on a batch of whole pictures, padded with zeros, and keeps every layer's result
// for backpropagation. Large photos go through core/inference/row_graph.h instead.
// One thread at a time. It borrows the network, whose parameters may change between runs.
#pragma once

#include <vector>

#include "core/network/lowering.h"
#include "core/network/planes.h"

namespace quatlight {

class Forward {
 public:
  explicit Forward(const LoweredNetwork& lowered) : lowered_(lowered) {}

  // Free if the shape stays the same; otherwise the inputs are zero afterwards.
  void reshape(Size size, int batch);

  Planes& input(int index) { return nodes_[index]; }
  const Planes& run();

  const Planes& node(int index) const { return nodes_[index]; }
  // Where each tap of the pass starts.
  std::vector<const float*> taps(const Pass& pass) const;

 private:
  void run_layer(int node);

  const LoweredNetwork& lowered_;
  std::vector<Planes> nodes_;
  std::vector<Planes> read_phases_;     // of nodes that a strided link reads
  std::vector<Planes> written_phases_;  // of transposed layers
};

// Shapes `phases` to hold those of `whole`, unless it does already.
void fit_phases(Planes& phases, const Planes& whole);

// Adds each picture's mean of one channel to all its pixels in another. It is its own adjoint.
void add_means(const Planes& source, Planes& target, int channel);

}  // namespace quatlight
