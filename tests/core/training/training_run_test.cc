#include "core/training/training_run.h"

#include <gtest/gtest.h>

#include <thread>

#include "core/base/error.h"
#include "core/model/tone_network.h"
#include "core/training/loss.h"

namespace quatlight {
namespace {

// Learns to double a picture.
float doubling_loss(uint64_t seed, Workspace& workspace) {
  Random random(seed);
  Image input({12, 12});
  for (float& sample : input.samples) sample = random.uniform(0, 0.3F);
  Image target = input;
  for (float& sample : target.samples) sample *= 2;
  workspace.forward.reshape(input.size(), 1);
  workspace.forward.input(0).set_image(0, 0, input);
  const Loss loss = measure_loss({.mse = 1}, workspace.forward.run().image(0, 0), target);
  workspace.backward.start().set_image(0, 0, loss.gradient);
  return loss.value;
}

void on_threads(int count, const std::function<void(int)>& task) {
  std::vector<std::jthread> threads;
  for (int index = count - 1; index >= 0; --index) threads.emplace_back(task, index);
}

struct Doubling {
  Network train(Product product, const ParallelFor& parallel_for, int stop_at = 0) {
    Network network = tone_network(product, {.width = 3});
    Random random(1);
    initialise(network, random);
    GradientTrainer trainer(network, {.spike_limit = 3});
    const auto step = [&](int index, float rate) {
      return trainer.step(
          rate, 2,
          [=](int shard, Workspace& workspace) {
            return doubling_loss(2 * index + shard + 1, workspace);
          },
          parallel_for);
    };
    const auto validate = [&] {
      return trainer.loss(1, [](int, Workspace& workspace) { return doubling_loss(0, workspace); });
    };
    const auto report = [&](const RunReport& state) {
      checkpoint = state.checkpoint;
      validation_loss = state.validation_loss;
      return state.steps != stop_at;
    };
    return run_training(trainer, {400, 100, 0.03F, step, validate, report},
                        std::string(checkpoint));
  }

  std::string checkpoint;
  float validation_loss = 0;
};

TEST(TrainingRun, TrainsThroughBothToneNetworks) {
  for (const Product product : {Product::sandwich, Product::split_sandwich}) {
    Doubling run;
    run.train(product, serial_for);
    EXPECT_LT(run.validation_loss, 1e-3);  // 0.03 for a constant
  }
}

TEST(TrainingRun, GivesTheSameWeightsOnAnyThreadsAndAfterResuming) {
  const Network expected = Doubling().train(Product::sandwich, serial_for);
  Doubling run;
  EXPECT_THROW(run.train(Product::sandwich, on_threads, 200), Cancelled);
  EXPECT_EQ(run.train(Product::sandwich, on_threads), expected);
}

TEST(TrainingRun, RefusesAnotherNetworksCheckpoint) {
  Doubling run{"too short"};
  EXPECT_THROW(run.train(Product::sandwich, serial_for), Error);
}

}  // namespace
}  // namespace quatlight
