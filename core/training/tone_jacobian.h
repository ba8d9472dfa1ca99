// A tone network at one pixel, with the derivatives of its output by every parameter.
#pragma once

#include <span>
#include <vector>

#include "core/network/network.h"
#include "core/training/tone_samples.h"

namespace quatlight {

// It holds scratch memory: use one on each thread.
class ToneJacobian {
 public:
  // The network has passed check_tone_network(). Its weights are copied.
  explicit ToneJacobian(const Network& network);

  std::array<float, 3> output(const ToneSample& sample);

  // The derivatives of the latest output(), as [component][parameter].
  void differentiate(std::span<float> jacobian);

  double mean_squared_error(std::span<const ToneSample> samples);

 private:
  struct Weight {
    int to;    // the first of three channels
    int from;  // likewise
    size_t parameter;
    std::array<WeightMatrix, 4> derivatives;
  };

  struct DenseLayer {
    Activation activation;
    std::vector<Weight> weights;
    std::vector<float> matrix;  // [input channel][output channel]
    std::vector<float> biases;
    size_t first_bias;
    std::vector<float> input;
    std::vector<float> output;
    std::vector<std::array<float, 3>> slopes;  // of the network's output, by each channel's sum
  };

  static DenseLayer dense_layer(const Network& network, int node);

  std::vector<DenseLayer> layers_;
};

}  // namespace quatlight
