#include "core/inference/network_stages.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/kernels/convolve.h"

namespace quatlight {
namespace {

using Span = RowGraph::Span;

std::vector<int> channel_run(int first, size_t count) {
  std::vector<int> channels(count);
  std::iota(channels.begin(), channels.end(), first);
  return channels;
}

int add_phases(RowGraph& graph, const StageChannels& source) {
  const auto count = static_cast<int>(source.channels.size());
  return graph.add(kPhases * count, {{source.stage, 0, 1, RowGraph::Scale::finer}},
                   [&graph, source, count](const Span& span) {
                     float* phases = graph.channel(span.stage, span, 0);
                     const ptrdiff_t stride = graph.channel_stride(span.stage);
                     for (int odd_row = 0; odd_row < 2; ++odd_row) {
                       const float* row = graph.at(source.stage, 2 * span.x, 2 * span.y + odd_row);
                       for (int index = 0; index < count; ++index) {
                         float* even = phases + (2 * odd_row * count + index) * stride;
                         kernels::split_pairs(
                             row + source.channels[index] * graph.channel_stride(source.stage),
                             even, even + count * stride, span.length);
                       }
                     }
                   });
}

// Writes the rows of one layer.
class LayerStage {
 public:
  LayerStage(RowGraph& graph, const LoweredNetwork& lowered, int node,
             const std::vector<StageChannels>& nodes)
      : graph_(graph),
        matrices_(lowered.matrices().data()),
        layer_(lowered.layer_at(node)),
        activation_(lowered.network().layer_at(node).activation),
        is_product_(lowered.network().layer_at(node).is_product()),
        outputs_(lowered.network().channels(node)) {
    int phases = 0;
    for (const Term& term : layer_.passes[0].terms) {
      const StageChannels& source = nodes[term.from];
      const size_t count = source.channels.size();
      if (term.phase == 0) phases = add_phases(graph, source);
      sources_.push_back(
          term.phase == kWhole
              ? source
              : StageChannels{phases, channel_run(term.phase * static_cast<int>(count), count)});
    }
    for (const Link& link : lowered.network().layer_at(node).links) {
      if (!link.has_weights()) addends_.push_back(nodes[link.from]);
    }
    if (!layer_.transposed()) merge_repeated_channel();
  }

  std::vector<RowGraph::Need> needs() const {
    std::vector<RowGraph::Need> needs;
    for (size_t index = 0; index < sources_.size(); ++index) {
      RowGraph::Need need{sources_[index].stage};
      if (layer_.transposed()) need.scale = RowGraph::Scale::coarser;
      for (const Pass& pass : layer_.passes) {
        for (const Offset& offset : pass.terms[index].offsets) {
          need.before = std::min({need.before, offset.dx, offset.dy});
          need.after = std::max({need.after, offset.dx, offset.dy});
        }
      }
      needs.push_back(need);
    }
    for (const StageChannels& addend : addends_) needs.push_back({addend.stage});
    return needs;
  }

  void operator()(const Span& span) {
    float* result = graph_.channel(span.stage, span, 0);
    const ptrdiff_t stride = graph_.channel_stride(span.stage);
    if (layer_.transposed()) {
      write_transposed(span, result, stride);
    } else {
      run_pass(layer_.passes[0], span, result, stride);
    }
    if (addends_.empty()) return;
    for (int index = 0; index < std::ssize(outputs_); ++index, result += stride) {
      const auto row = [&](const StageChannels& source) {
        return graph_.channel(source.stage, span, source.channels[index]);
      };
      if (is_product_) {
        kernels::add_product(result, row(addends_[0]), row(addends_[1]), span.length);
        if (activation_ != Activation::none)
          kernels::add_and_activate(result, nullptr, activation_, span.length);
        continue;
      }
      for (const StageChannels& addend : addends_) {
        kernels::add_and_activate(result, row(addend),
                                  &addend == &addends_.back() ? activation_ : Activation::none,
                                  span.length);
      }
    }
  }

 private:
  // A tone network reads the lift as all three parts of its last input; one tap does for those.
  void merge_repeated_channel() {
    const Pass& pass = layer_.passes[0];
    if (pass.terms.empty() || pass.terms.back().offsets.size() != 1) return;
    std::vector<int>& channels = sources_.back().channels;
    if (std::ranges::count(channels, channels[0]) < std::ssize(channels)) return;
    const size_t outputs = outputs_.size();
    const float* weights = matrices_ + pass.matrix_at;
    merged_weights_.assign(weights, weights + (pass.terms.back().first_tap + 1) * outputs);
    for (size_t at = merged_weights_.size(); at < pass.tap_count * outputs; ++at) {
      merged_weights_[merged_weights_.size() - outputs + at % outputs] += weights[at];
    }
    channels.resize(1);
  }

  void write_transposed(const Span& span, float* result, ptrdiff_t stride) {
    const int first = span.x >> 1;
    const Span coarse{span.stage, first, span.y >> 1, ((span.x + span.length + 1) >> 1) - first};
    const ptrdiff_t half_stride = padded_length(coarse.length);
    const auto channels = static_cast<ptrdiff_t>(outputs_.size());
    halves_.reserve(2 * channels * half_stride);
    float* even = halves_.data();
    float* odd = even + channels * half_stride;
    const size_t even_phase = span.y & 1 ? 2 : 0;
    run_pass(layer_.passes[even_phase], coarse, even, half_stride);
    run_pass(layer_.passes[even_phase + 1], coarse, odd, half_stride);
    for (ptrdiff_t index = 0; index < channels; ++index) {
      kernels::merge_pairs(even + index * half_stride, odd + index * half_stride,
                           result + index * stride - (span.x & 1), coarse.length);
    }
  }

  void run_pass(const Pass& pass, const Span& span, float* result, ptrdiff_t stride) {
    const bool merged = !merged_weights_.empty();
    taps_.resize(merged ? merged_weights_.size() / outputs_.size() : pass.tap_count);
    for (size_t index = 0; index < pass.terms.size(); ++index) {
      const Term& term = pass.terms[index];
      const StageChannels& source = sources_[index];
      const ptrdiff_t source_stride = graph_.channel_stride(source.stage);
      for (size_t offset = 0; offset < term.offsets.size(); ++offset) {
        const float* row = graph_.at(source.stage, span.x + term.offsets[offset].dx,
                                     span.y + term.offsets[offset].dy);
        size_t tap = term.tap(0, offset);
        for (const int channel : source.channels) {
          taps_[tap] = row + channel * source_stride;
          tap += term.offsets.size();
        }
      }
    }
    for (float*& output : outputs_) output = std::exchange(result, result + stride);
    kernels::convolve({taps_, outputs_,
                       merged ? merged_weights_.data() : matrices_ + pass.matrix_at,
                       matrices_ + layer_.biases_at,
                       addends_.empty() ? activation_ : Activation::none, span.length});
  }

  const RowGraph& graph_;
  const float* matrices_;
  const LoweredLayer& layer_;
  Activation activation_;
  bool is_product_;
  std::vector<StageChannels> sources_;  // one for each term of a pass
  std::vector<StageChannels> addends_;
  std::vector<float> merged_weights_;
  std::vector<const float*> taps_;
  std::vector<float*> outputs_;
  AlignedFloats halves_;
};

}  // namespace

int add_network(RowGraph& graph, const LoweredNetwork& lowered, std::vector<StageChannels> inputs) {
  const Network& network = lowered.network();
  std::vector<StageChannels> nodes = std::move(inputs);
  for (int node = network.input_count(); node < network.node_count(); ++node) {
    const LayerStage layer(graph, lowered, node, nodes);
    const int channels = network.channels(node);
    nodes.push_back({graph.add(channels, layer.needs(), layer), channel_run(0, channels)});
  }
  return nodes.back().stage;
}

}  // namespace quatlight
