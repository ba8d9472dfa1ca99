// A network rewritten as the real matrices and pixel offsets that the kernels take. Strides
// disappear: a strided link reads the four phases (even or odd row and column) of its source, and
// a transposed link writes the four phases of its result.
#pragma once

#include <span>
#include <vector>

#include "core/network/network.h"

namespace quatlight {

constexpr int kPhases = 4;  // numbered 2 * (y % 2) + x % 2
constexpr int kWhole = -1;  // in place of a phase

struct Offset {
  int dx;
  int dy;
  int kernel_index;
};

// The taps that one link takes from one source: [channel][offset], from `first_tap` on.
struct Term {
  size_t link;
  int from;
  int phase;
  int first_tap;
  std::vector<Offset> offsets;

  int tap(int channel, size_t offset) const {
    return first_tap + static_cast<int>(channel * offsets.size() + offset);
  }
};

// One call of the convolution kernel.
struct Pass {
  std::vector<Term> terms;
  int tap_count = 0;
  size_t matrix_at = 0;  // in LoweredNetwork::matrices, as [tap][output channel]
};

struct LoweredLayer {
  std::vector<Pass> passes;  // one, or one for each phase of a transposed layer
  size_t biases_at = 0;

  bool transposed() const { return passes.size() == kPhases; }
};

class LoweredNetwork {
 public:
  explicit LoweredNetwork(Network network);

  const Network& network() const { return network_; }
  const LoweredLayer& layer_at(int node) const { return layers_[node - network_.input_count()]; }
  const std::vector<float>& matrices() const { return matrices_; }

  void set_parameters(std::span<const float> parameters);

  // Turns a gradient by matrices() into the gradient by the network's parameters.
  std::vector<float> pull_back(std::span<const float> matrix_gradient) const;

 private:
  // Where one weight's small matrix lies: element [row][column] is `column * stride + row` on.
  struct Slot {
    size_t weight_at;
    size_t matrix_at;
    size_t stride;
  };

  void add_slots(int node, const Pass& pass);
  void expand();

  Network network_;
  std::vector<LoweredLayer> layers_;
  std::vector<Slot> slots_;
  std::vector<float> matrices_;
};

}  // namespace quatlight
