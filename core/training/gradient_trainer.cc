#include "core/training/gradient_trainer.h"

#include <cmath>
#include <cstring>
#include <numeric>

#include "core/base/error.h"

namespace quatlight {

GradientTrainer::GradientTrainer(Network network, const AdamSettings& settings)
    : settings_(settings), lowered_(std::move(network)), adjoint_(lowered_) {
  adam_.first_moments.resize(lowered_.network().parameters.size());
  adam_.second_moments = adam_.first_moments;
}

float GradientTrainer::run_shards(int shards, const Shard& shard, bool backward,
                                  const ParallelFor& parallel_for) {
  std::vector<float> losses(shards);
  if (backward) shard_gradients_.resize(shards);
  parallel_for(shards, [&](int index) {
    workspaces_.use([&] { return std::make_unique<Workspace>(adjoint_); },
                    [&](Workspace& workspace) {
                      losses[index] = shard(index, workspace);
                      if (!backward) return;
                      shard_gradients_[index].assign(lowered_.matrices().size(), 0);
                      workspace.backward.run(shard_gradients_[index]);
                    });
  });
  return std::accumulate(losses.begin(), losses.end(), 0.0F) / static_cast<float>(shards);
}

GradientTrainer::Gradient GradientTrainer::gradient(int shards, const Shard& shard,
                                                    const ParallelFor& parallel_for) {
  const float loss = run_shards(shards, shard, true, parallel_for);
  std::vector<float>& total = shard_gradients_[0];
  for (int index = 1; index < shards; ++index) {
    for (size_t at = 0; at < total.size(); ++at) total[at] += shard_gradients_[index][at];
  }
  std::vector<float> by_parameter = lowered_.pull_back(total);
  for (float& slope : by_parameter) slope /= static_cast<float>(shards);
  return {loss, std::move(by_parameter)};
}

float GradientTrainer::loss(int shards, const Shard& shard, const ParallelFor& parallel_for) {
  return run_shards(shards, shard, false, parallel_for);
}

float GradientTrainer::step(float rate, int shards, const Shard& shard,
                            const ParallelFor& parallel_for) {
  const auto [loss, by_parameter] = gradient(shards, shard, parallel_for);
  if (!std::isfinite(loss)) throw Error("training diverged");
  std::vector<float> parameters = network().parameters;
  adam_step(settings_, rate, by_parameter, adam_, parameters);
  set_parameters(parameters);
  return loss;
}

void GradientTrainer::set_parameters(std::span<const float> parameters) {
  lowered_.set_parameters(parameters);
  adjoint_.update();
}

std::string GradientTrainer::checkpoint() const {
  std::string bytes;
  const auto append = [&](const auto* values, size_t count) {
    bytes.append(reinterpret_cast<const char*>(values), count * sizeof(*values));
  };
  append(&adam_.steps, 1);
  append(&adam_.usual_length, 1);
  for (const auto* values : {&network().parameters, &adam_.first_moments, &adam_.second_moments}) {
    append(values->data(), values->size());
  }
  return bytes;
}

void GradientTrainer::resume(std::string_view checkpoint) {
  if (checkpoint.size() != this->checkpoint().size()) {
    throw Error("the checkpoint is damaged or belongs to another network");
  }
  const auto take = [&](auto* values, size_t count) {
    std::memcpy(values, checkpoint.data(), count * sizeof(*values));
    checkpoint.remove_prefix(count * sizeof(*values));
  };
  std::vector<float> parameters(network().parameters.size());
  take(&adam_.steps, 1);
  take(&adam_.usual_length, 1);
  for (auto* values : {&parameters, &adam_.first_moments, &adam_.second_moments}) {
    take(values->data(), values->size());
  }
  set_parameters(parameters);
}

}  // namespace quatlight
