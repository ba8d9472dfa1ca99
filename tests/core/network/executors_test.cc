// Both executors and backpropagation, against the twin.
#include <gtest/gtest.h>

#include <numeric>

#include "core/inference/network_stages.h"
#include "core/training/gradient_trainer.h"
#include "tests/core/support/twin_network.h"

namespace quatlight::testing {
namespace {

// Calls `visit(channel, x, y)` for each value.
template <typename Visit>
void for_each_value(const Tensor& tensor, const Visit& visit) {
  for (int channel = 0; channel < tensor.channels; ++channel) {
    for (int y = 0; y < tensor.size.height; ++y) {
      for (int x = 0; x < tensor.size.width; ++x) visit(channel, x, y);
    }
  }
}

void copy(const Tensor& tensor, Planes& planes, int picture) {
  for_each_value(tensor, [&](int channel, int x, int y) {
    planes.row(channel, picture, y)[x] = static_cast<float>(tensor.at(channel, x, y));
  });
}

std::vector<Tensor> random_inputs(const Network& network, Size size, Random& random) {
  return {random_tensor(network.channels(0), size, random),
          random_tensor(network.channels(1), size, random)};
}

class Executors : public ::testing::TestWithParam<std::tuple<Product, Activation>> {
 protected:
  static Network make_network(bool with_mean) {
    return network_of_every_link(std::get<0>(GetParam()), std::get<1>(GetParam()), with_mean);
  }
};

INSTANTIATE_TEST_SUITE_P(Products, Executors,
                         ::testing::Values(std::tuple(Product::real, Activation::hardtanh),
                                           std::tuple(Product::hamilton, Activation::relu),
                                           std::tuple(Product::hamilton, Activation::hardtanh),
                                           std::tuple(Product::sandwich, Activation::tanh),
                                           std::tuple(Product::split_sandwich, Activation::tanh)));

TEST_P(Executors, BatchesMatchTheTwinAtAnySize) {
  const LoweredNetwork lowered(make_network(true));
  Forward forward(lowered);
  Random random(2);
  for (const Size size : {Size{1, 1}, {1, 9}, {16, 8}, {21, 13}, {21, 13}}) {
    forward.reshape(size, 2);
    std::vector<Tensor> expected;
    for (int picture = 0; picture < 2; ++picture) {
      const std::vector<Tensor> inputs = random_inputs(lowered.network(), size, random);
      for (int index = 0; index < 2; ++index) copy(inputs[index], forward.input(index), picture);
      expected.push_back(run_twin(lowered.network(), inputs));
    }
    const Planes& output = forward.run();
    for (int picture = 0; picture < 2; ++picture) {
      for_each_value(expected[picture], [&](int channel, int x, int y) {
        ASSERT_NEAR(output.row(channel, picture, y)[x], expected[picture].at(channel, x, y), 1e-3);
      });
    }
  }
}

TEST_P(Executors, TilesOfAnySizeMatchTheWholePicture) {
  const LoweredNetwork lowered(make_network(false));
  const Network& network = lowered.network();
  Random random(3);
  const Size size{91, 83};
  const std::vector<Tensor> inputs = random_inputs(network, size, random);
  const Tensor expected = run_twin(network, inputs);

  RowGraph graph;
  std::vector<StageChannels> stages;
  for (const Tensor& input : inputs) {
    const int stage = graph.add(input.channels, {}, [&](const RowGraph::Span& span) {
      for (int channel = 0; channel < input.channels; ++channel) {
        float* row = graph.channel(span.stage, span, channel);
        for (int x = 0; x < span.length; ++x) {
          row[x] = static_cast<float>(input.at(channel, span.x + x, span.y));
        }
      }
    });
    stages.push_back({stage, std::vector<int>(input.channels)});
    std::iota(stages.back().channels.begin(), stages.back().channels.end(), 0);
  }
  const int output = add_network(graph, lowered, stages);
  int64_t checked = 0;
  graph.add(0, {{output}}, [&](const RowGraph::Span& span) {
    for (int channel = 0; channel < expected.channels; ++channel) {
      for (int x = 0; x < span.length; ++x, ++checked) {
        ASSERT_NEAR(graph.channel(output, span, channel)[x],
                    expected.at(channel, span.x + x, span.y), 1e-3);
      }
    }
  });
  for (const Rect tile :
       {Rect{32, 32, 24, 16}, {33, 35, 1, 1}, {31, 30, 25, 17}, {40, 33, 3, 14}}) {
    ASSERT_EQ(graph.first_area(tile).intersection(Rect::of(size)), graph.first_area(tile));
    checked = 0;
    graph.run(tile);
    EXPECT_EQ(checked, expected.channels * tile.size().area());
  }
}

TEST_P(Executors, GradientsMatchFiniteDifferences) {
  Network network = make_network(true);
  GradientTrainer trainer(network);
  Random random(4);
  const Size size{11, 9};
  const std::vector<Tensor> inputs = random_inputs(network, size, random);
  const Tensor slopes = random_tensor(components(network.product), size, random);
  const Shard shard = [&](int, Workspace& workspace) {
    workspace.forward.reshape(size, 2);
    for (int index = 0; index < 2; ++index) copy(inputs[index], workspace.forward.input(index), 1);
    workspace.forward.run();
    copy(slopes, workspace.backward.start(), 1);
    return 0.0F;
  };
  // Two shards, so that the second finds the first one's leavings in the workspace.
  const std::vector<float> gradient = trainer.gradient(2, shard).by_parameter;

  for (size_t at = 0; at < gradient.size(); at += 1 + gradient.size() / 300 * 2) {
    const float original = network.parameters[at];
    const auto loss_at = [&](float value) {
      network.parameters[at] = value;
      const Tensor output = run_twin(network, inputs);
      return std::inner_product(output.values.begin(), output.values.end(), slopes.values.begin(),
                                0.0);
    };
    const float above = original + 1e-6F;
    const float below = original - 1e-6F;
    const double expected = (loss_at(above) - loss_at(below)) / (above - below);
    network.parameters[at] = original;
    ASSERT_NEAR(gradient[at], expected, 5e-3 * (1 + std::abs(expected))) << at;
  }
}

}  // namespace
}  // namespace quatlight::testing
