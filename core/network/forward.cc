#include "core/network/forward.h"

#include <numeric>

#include "core/kernels/convolve.h"

namespace quatlight {
namespace {

Size halved(Size size, int times = 1) {
  const int round_up = (1 << times) - 1;
  return {(size.width + round_up) >> times, (size.height + round_up) >> times};
}

}  // namespace

void fit_phases(Planes& phases, const Planes& whole) {
  if (phases.channels() == 0) {
    phases.reshape(kPhases * whole.channels(), halved(whole.size()), whole.batch());
  }
}

void add_means(const Planes& source, Planes& target, int channel) {
  const auto [width, height] = source.size();
  for (int picture = 0; picture < source.batch(); ++picture) {
    const float sum =
        std::reduce(source.row(channel, picture, 0), source.row(channel, picture, height));
    const float mean = sum / static_cast<float>(width * height);
    for (int y = 0; y < height; ++y) {
      float* row = target.row(channel, picture, y);
      for (int x = 0; x < width; ++x) row[x] += mean;
    }
  }
}

void Forward::reshape(Size size, int batch) {
  if (!nodes_.empty() && nodes_[0].size() == size && nodes_[0].batch() == batch) return;
  const Network& network = lowered_.network();
  nodes_.resize(network.node_count());
  read_phases_.assign(network.node_count(), {});
  written_phases_.assign(network.node_count(), {});
  for (int node = 0; node < network.node_count(); ++node) {
    nodes_[node].reshape(network.channels(node), halved(size, network.level(node)), batch);
  }
}

std::vector<const float*> Forward::taps(const Pass& pass) const {
  std::vector<const float*> taps;
  taps.reserve(pass.tap_count);
  for (const Term& term : pass.terms) {
    const int channels = nodes_[term.from].channels();
    const Planes& source = term.phase == kWhole ? nodes_[term.from] : read_phases_[term.from];
    const int first = term.phase == kWhole ? 0 : term.phase * channels;
    for (int channel = 0; channel < channels; ++channel) {
      for (const Offset& offset : term.offsets) {
        taps.push_back(source.plane(first + channel) + offset.dy * source.pitch() + offset.dx);
      }
    }
  }
  return taps;
}

void Forward::run_layer(int node) {
  const Layer& layer = lowered_.network().layer_at(node);
  const LoweredLayer& lowered = lowered_.layer_at(node);
  Planes& result = nodes_[node];
  bool has_addends = false;
  for (const Link& link : layer.links) {
    has_addends |= !link.has_weights();
    if (link.kind == LinkKind::strided) {
      fit_phases(read_phases_[link.from], nodes_[link.from]);
      split_phases(nodes_[link.from], read_phases_[link.from]);
    }
  }

  if (lowered.transposed()) fit_phases(written_phases_[node], result);
  Planes& target = lowered.transposed() ? written_phases_[node] : result;
  std::vector<float*> outputs(result.channels());
  int next_plane = 0;
  for (const Pass& pass : lowered.passes) {
    for (float*& output : outputs) output = target.plane(next_plane++);
    kernels::convolve({taps(pass), outputs, lowered_.matrices().data() + pass.matrix_at,
                       &lowered_.matrices()[lowered.biases_at],
                       has_addends ? Activation::none : layer.activation, target.length()});
  }
  if (lowered.transposed()) merge_phases(target, result);

  for (int channel = 0; channel < result.channels(); ++channel) {
    float* plane = result.plane(channel);
    for (const Link& link : layer.links) {
      if (link.kind == LinkKind::mean) add_means(nodes_[link.from], result, channel);
      if (link.kind == LinkKind::skip) {
        kernels::add_and_activate(plane, nodes_[link.from].plane(channel), Activation::none,
                                  result.length());
      }
    }
    if (layer.is_product()) {
      kernels::add_product(plane, nodes_[layer.links[0].from].plane(channel),
                           nodes_[layer.links[1].from].plane(channel), result.length());
    }
    if (has_addends) kernels::add_and_activate(plane, nullptr, layer.activation, result.length());
    result.clear_padding(channel);
  }
}

const Planes& Forward::run() {
  const Network& network = lowered_.network();
  for (int node = network.input_count(); node < network.node_count(); ++node) run_layer(node);
  return nodes_.back();
}

}  // namespace quatlight
