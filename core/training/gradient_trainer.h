// Trains any network by backpropagation and Adam. A step's batch is cut into shards that run in
// parallel and are summed in order, so the weights do not depend on the number of threads.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/base/parallel.h"
#include "core/base/pool.h"
#include "core/training/adam.h"
#include "core/training/backward.h"

namespace quatlight {

struct Workspace {
  explicit Workspace(const AdjointNetwork& adjoint)
      : forward(adjoint.lowered()), backward(adjoint, forward) {}

  Forward forward;
  Backward backward;
};

// Shapes and fills the inputs, runs `forward`, puts the loss's gradient into `backward.start()`,
// and returns the loss. Called from several threads.
using Shard = std::function<float(int shard, Workspace& workspace)>;

// Scales the sum of each kernel that reads an input, and keeps the differences within it.
void scale_input_sums(const Network& network, float factor, std::span<float> parameters);

class GradientTrainer {
 public:
  explicit GradientTrainer(Network network, const AdamSettings& settings = {});

  const Network& network() const { return lowered_.network(); }
  int steps() const { return adam_.steps; }

  struct Gradient {
    float loss;
    std::vector<float> by_parameter;
  };
  // The means over the shards.
  Gradient gradient(int shards, const Shard& shard, const ParallelFor& parallel_for = serial_for);
  // The mean loss alone, for validation.
  float loss(int shards, const Shard& shard, const ParallelFor& parallel_for = serial_for);
  // Returns the loss before the update. Throws Error if it is not finite.
  float step(float rate, int shards, const Shard& shard,
             const ParallelFor& parallel_for = serial_for);

  // A run that resumes from these bytes continues exactly as the one that wrote them would have.
  // They are for the same build and network only: trained models go in model files.
  std::string checkpoint() const;
  void resume(std::string_view checkpoint);

 private:
  float run_shards(int shards, const Shard& shard, bool backward, const ParallelFor& parallel_for);
  void set_parameters(std::span<const float> parameters);

  AdamSettings settings_;
  AdamState adam_;
  LoweredNetwork lowered_;
  AdjointNetwork adjoint_;
  Pool<Workspace> workspaces_;
  std::vector<std::vector<float>> shard_gradients_;
};

}  // namespace quatlight
