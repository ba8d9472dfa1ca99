// Trains one network on samples that are made as it goes.
#pragma once

#include <fmt/core.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <span>

#include "core/training/training_run.h"
#include "plugin/common/atomic_file.h"
#include "pretrained/recipe/photo_data.h"

namespace quatlight::recipe {

template <typename Sample>
struct Stage {
  int steps = 0;
  float peak_rate = 0;
  AdamSettings adam;
  int shards = 0;
  int shard_size = 0;
  // Making samples costs more than learning from them, so each stays a while in a pool.
  int draws_per_step = 0;
  int pool_draws = 0;
  int validation_draws = 0;
  std::function<std::vector<Sample>(const PhotoSet&, Random&)> draw;
  std::function<float(std::span<const Sample* const>, Workspace&)> loss;
};

// The pool's contents follow from the step alone, so a resumed run sees the same samples.
template <typename Sample>
class SamplePool {
 public:
  SamplePool(const Stage<Sample>& stage, const PhotoSet& photos, int size, uint64_t seed)
      : stage_(stage), photos_(photos), seed_(seed), draws_(size) {}

  void advance_to(int first, const ParallelFor& parallel_for) {
    const auto size = static_cast<int>(draws_.size());
    const int start = std::max(end_, first);
    end_ = first + size;
    parallel_for(end_ - start, [&](int offset) {
      Random random(seed_, start + offset);
      draws_[(start + offset) % size] = stage_.draw(photos_, random);
    });
  }

  Shard shard(uint64_t round) const {
    return [this, round](int index, Workspace& workspace) {
      Random random(round, index);
      std::vector<const Sample*> batch(stage_.shard_size);
      for (const Sample*& sample : batch) {
        const std::vector<Sample>& draw = draws_[random.below(static_cast<int>(draws_.size()))];
        sample = &draw[random.below(static_cast<int>(draw.size()))];
      }
      return stage_.loss(batch, workspace);
    };
  }

 private:
  const Stage<Sample>& stage_;
  const PhotoSet& photos_;
  uint64_t seed_;
  std::vector<std::vector<Sample>> draws_;
  int end_ = 0;
};

// Resumes from `checkpoint` if that file exists.
template <typename Sample>
Network run_stage(const Network& network, const Stage<Sample>& stage, const PhotoData& data,
                  const std::filesystem::path& checkpoint, const ParallelFor& parallel_for) {
  constexpr int kReports = 20;
  GradientTrainer trainer(network, stage.adam);
  SamplePool training(stage, data.training, stage.pool_draws, 11);
  SamplePool validation(stage, data.validation, stage.validation_draws, 12);
  const auto step = [&](int index, float rate) {
    training.advance_to(index * stage.draws_per_step, parallel_for);
    return trainer.step(rate, stage.shards, training.shard(index + 1), parallel_for);
  };
  const auto validate = [&] {
    validation.advance_to(0, parallel_for);
    return trainer.loss(4 * stage.validation_draws / stage.shard_size, validation.shard(0),
                        parallel_for);
  };
  const auto report = [&, start = std::chrono::steady_clock::now()](const RunReport& state) {
    AtomicFile file(checkpoint, Overwrite::yes);
    file.write(state.checkpoint);
    file.commit();
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    fmt::print(stderr, "{} {:7}/{}  training {:.5f}  validation {:.5f}  {:.0f} s\n",
               checkpoint.stem().string(), state.steps, stage.steps, state.training_loss,
               state.validation_loss, elapsed.count());
    return true;
  };
  std::ifstream saved(checkpoint, std::ios::binary);
  return run_training(
      trainer,
      {stage.steps, std::max(1, stage.steps / kReports), stage.peak_rate, step, validate, report},
      std::string(std::istreambuf_iterator(saved), {}));
}

}  // namespace quatlight::recipe
