#include "core/training/tone_jacobian.h"

#include <algorithm>
#include <cmath>

namespace quatlight {
namespace {

float activate(Activation activation, float sum) {
  switch (activation) {
    case Activation::relu:
      return std::max(sum, 0.0F);
    case Activation::hardtanh:
      return std::clamp(sum, -1.0F, 1.0F);
    case Activation::tanh:
      return 1 - 2 / (std::exp(2 * sum) + 1);  // three times as fast as std::tanh
    case Activation::none:
      break;
  }
  return sum;
}

float slope_at_output(Activation activation, float output) {
  switch (activation) {
    case Activation::relu:
      return output > 0 ? 1 : 0;
    case Activation::hardtanh:
      return std::abs(output) < 1 ? 1 : 0;
    case Activation::tanh:
      return 1 - output * output;
    case Activation::none:
      break;
  }
  return 1;
}

}  // namespace

ToneJacobian::ToneJacobian(const Network& network) {
  for (int node = network.input_count(); node < network.node_count(); ++node) {
    layers_.push_back(dense_layer(network, node));
  }
}

ToneJacobian::DenseLayer ToneJacobian::dense_layer(const Network& network, int node) {
  const Layer& layer = network.layer_at(node);
  const int outputs = network.channels(node);
  DenseLayer dense{};
  dense.activation = layer.activation;
  size_t parameter = network.weights_offset(node, 0);
  for (const Link& link : layer.links) {
    const int first = static_cast<int>(dense.input.size());
    const int end = first + network.channels(link.from) * link.kernel * link.kernel;
    dense.input.resize(end);
    for (int to = 0; to < outputs; to += 3) {
      for (int from = first; from < end; from += 3, parameter += 4) {
        dense.weights.push_back({to, from, parameter, {}});
      }
    }
  }
  dense.matrix.resize(dense.input.size() * outputs);
  for (Weight& weight : dense.weights) {
    const float* values = &network.parameters[weight.parameter];
    const WeightMatrix matrix = weight_matrix(network.product, values);
    for (int entry = 0; entry < 9; ++entry) {
      dense.matrix[(weight.from + entry % 3) * outputs + weight.to + entry / 3] =
          matrix[entry / 3][entry % 3];
    }
    for (int part = 0; part < 4; ++part) {
      weight.derivatives[part] = weight_matrix_derivative(network.product, values, part);
    }
  }
  dense.first_bias = parameter;
  dense.biases.resize(outputs);
  std::copy_n(&network.parameters[parameter], outputs, dense.biases.begin());
  dense.slopes.resize(outputs);
  return dense;
}

std::array<float, 3> ToneJacobian::output(const ToneSample& sample) {
  const float* values = sample.input.data();
  for (DenseLayer& layer : layers_) {
    std::copy_n(values, layer.input.size(), layer.input.begin());
    layer.output = layer.biases;
    const float* column = layer.matrix.data();
    for (const float value : layer.input) {
      for (float& sum : layer.output) sum += value * *column++;
    }
    for (float& sum : layer.output) sum = activate(layer.activation, sum);
    values = layer.output.data();
  }
  return {values[0], values[1], values[2]};
}

void ToneJacobian::differentiate(std::span<float> jacobian) {
  const size_t count = jacobian.size() / 3;
  layers_.back().slopes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) {
    for (size_t channel = 0; channel < layer->slopes.size(); ++channel) {
      const float slope = slope_at_output(layer->activation, layer->output[channel]);
      for (size_t row = 0; row < 3; ++row) {
        jacobian[row * count + layer->first_bias + channel] = layer->slopes[channel][row] *= slope;
      }
    }
    for (const Weight& weight : layer->weights) {
      const float* input = &layer->input[weight.from];
      std::array<std::array<float, 4>, 3> by_part{};
      for (int to = 0; to < 3; ++to) {
        for (int part = 0; part < 4; ++part) {
          const auto& matrix_row = weight.derivatives[part][to];
          const float change =
              matrix_row[0] * input[0] + matrix_row[1] * input[1] + matrix_row[2] * input[2];
          for (int row = 0; row < 3; ++row) {
            by_part[row][part] += layer->slopes[weight.to + to][row] * change;
          }
        }
      }
      for (size_t row = 0; row < 3; ++row) {
        std::ranges::copy(by_part[row], &jacobian[row * count + weight.parameter]);
      }
    }
    if (layer + 1 == layers_.rend()) break;
    const float* entry = layer->matrix.data();
    for (std::array<float, 3>& earlier : (layer + 1)->slopes) {
      earlier = {};
      for (const std::array<float, 3>& slopes : layer->slopes) {
        for (int row = 0; row < 3; ++row) earlier[row] += *entry * slopes[row];
        ++entry;
      }
    }
  }
}

double ToneJacobian::mean_squared_error(std::span<const ToneSample> samples) {
  double total = 0;
  for (const ToneSample& sample : samples) {
    const std::array<float, 3> found = output(sample);
    for (int component = 0; component < 3; ++component) {
      const float error = sample.error(component, found[component]);
      total += error * error;
    }
  }
  return total / (3 * static_cast<double>(samples.size()));
}

}  // namespace quatlight
