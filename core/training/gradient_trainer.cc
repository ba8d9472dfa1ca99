#include "core/training/gradient_trainer.h"

#include <cmath>
#include <cstring>
#include <numeric>

#include "core/base/error.h"

namespace quatlight {

void scale_input_sums(const Network& network, float factor, std::span<float> parameters) {
  if (factor == 1) return;
  const size_t size = weight_size(network.product);
  for (int node = network.input_count(); node < network.node_count(); ++node) {
    const std::vector<Link>& links = network.layer_at(node).links;
    for (size_t index = 0; index < links.size(); ++index) {
      if (links[index].from >= network.input_count() || links[index].kernel == 1) continue;
      const int taps = links[index].kernel * links[index].kernel;
      const size_t end = network.weights_offset(node, index + 1);
      for (size_t at = network.weights_offset(node, index); at < end; at += taps * size) {
        for (size_t part = at; part < at + size; ++part) {
          float sum = 0;
          for (int tap = 0; tap < taps; ++tap) sum += parameters[part + tap * size];
          const float shift = (factor - 1) * sum / static_cast<float>(taps);
          for (int tap = 0; tap < taps; ++tap) parameters[part + tap * size] += shift;
        }
      }
    }
  }
}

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
  auto [loss, by_parameter] = gradient(shards, shard, parallel_for);
  if (!std::isfinite(loss)) throw Error("training diverged");
  std::vector<float> parameters = network().parameters;
  scale_input_sums(network(), settings_.input_sum_rate, by_parameter);
  scale_input_sums(network(), 1 / settings_.input_sum_rate, parameters);
  adam_step(settings_, rate, by_parameter, adam_, parameters);
  scale_input_sums(network(), settings_.input_sum_rate, parameters);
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
