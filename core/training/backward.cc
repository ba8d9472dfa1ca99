#include "core/training/backward.h"

#include <algorithm>

#include "core/kernels/convolve.h"

namespace quatlight {
namespace {

void shape_like(Planes& planes, const Planes& model) {
  planes.reshape(model.channels(), model.size(), model.batch());
}

void add(const Planes& source, Planes& target) {
  for (int channel = 0; channel < source.channels(); ++channel) {
    kernels::add_and_activate(target.plane(channel), source.plane(channel), Activation::none,
                              source.length());
  }
}

}  // namespace

AdjointNetwork::AdjointNetwork(const LoweredNetwork& lowered)
    : lowered_(lowered), routes_(lowered.network().node_count()) {
  const Network& network = lowered.network();
  for (int node = network.input_count(); node < network.node_count(); ++node) {
    const int outputs = network.channels(node);
    const LoweredLayer& layer = lowered.layer_at(node);
    // The passes of a transposed layer have one term each, all from one source.
    for (size_t index = 0; index < layer.passes[0].terms.size(); ++index) {
      const Term& first = layer.passes[0].terms[index];
      if (first.from < network.input_count()) continue;
      Route route{first.from, first.phase, {}, {}};
      int error_channel = 0;
      for (const Pass& pass : layer.passes) {
        const Term& term = pass.terms[index];
        for (int output = 0; output < outputs; ++output, ++error_channel) {
          for (size_t offset = 0; offset < term.offsets.size(); ++offset) {
            const size_t tap = term.tap(0, offset);
            route.taps.push_back({error_channel, term.offsets[offset],
                                  pass.matrix_at + tap * outputs + output,
                                  term.offsets.size() * outputs});
          }
        }
      }
      route.matrix.resize(route.taps.size() * network.channels(route.to));
      routes_[node].push_back(std::move(route));
    }
  }
  update();
}

void AdjointNetwork::update() {
  for (std::vector<Route>& routes : routes_) {
    for (Route& route : routes) {
      const int channels = lowered_.network().channels(route.to);
      float* weight = route.matrix.data();
      for (const Tap& tap : route.taps) {
        for (int channel = 0; channel < channels; ++channel) {
          *weight++ = lowered_.matrices()[tap.weights_at + channel * tap.stride];
        }
      }
    }
  }
}

Planes& Backward::start() {
  const int nodes = adjoint_.lowered().network().node_count();
  const Planes& input = forward_.node(0);
  if (errors_.empty() || errors_[0].size() != input.size() || errors_[0].batch() != input.batch()) {
    for (std::vector<Planes>* planes : {&errors_, &sent_phases_, &split_errors_, &merged_}) {
      planes->assign(nodes, {});
    }
    for (int node = 0; node < nodes; ++node) shape_like(errors_[node], forward_.node(node));
  }
  reached_.assign(nodes, false);
  return accumulator(nodes - 1);
}

Planes& Backward::accumulator(int node) {
  if (!reached_[node]) shape_like(errors_[node], forward_.node(node));
  reached_[node] = true;
  return errors_[node];
}

void Backward::send(const AdjointNetwork::Route& route, const Planes& errors) {
  std::vector<const float*> taps;
  taps.reserve(route.taps.size());
  for (const AdjointNetwork::Tap& tap : route.taps) {
    taps.push_back(errors.plane(tap.error_channel) - tap.offset.dy * errors.pitch() -
                   tap.offset.dx);
  }
  Planes& whole = errors_[route.to];
  Planes& phases = sent_phases_[route.to];
  const bool direct = route.phase == kWhole;
  if (!direct) fit_phases(phases, whole);
  std::vector<float*> outputs(whole.channels());
  for (int channel = 0; channel < whole.channels(); ++channel) {
    outputs[channel] =
        direct ? whole.plane(channel) : phases.plane(route.phase * whole.channels() + channel);
  }
  const std::vector<float> zeros(outputs.size());
  const bool adds = direct && reached_[route.to];
  kernels::convolve({taps, outputs, route.matrix.data(), adds ? nullptr : zeros.data(),
                     Activation::none, errors.length()});

  if (!direct && route.phase < kPhases - 1) return;
  if (!direct && !reached_[route.to]) {
    merge_phases(phases, whole);
  } else if (!direct) {
    Planes& merged = merged_[route.to];
    if (merged.channels() == 0) shape_like(merged, whole);
    merge_phases(phases, merged);
    add(merged, whole);
  }
  reached_[route.to] = true;
}

void Backward::through_layer(int node, std::span<float> matrix_gradient) {
  const Layer& layer = adjoint_.lowered().network().layer_at(node);
  const LoweredLayer& lowered = adjoint_.lowered().layer_at(node);
  Planes& errors = errors_[node];
  for (int channel = 0; channel < errors.channels(); ++channel) {
    errors.clear_padding(channel);
    matrix_gradient[lowered.biases_at + channel] +=
        kernels::back_through_activation(errors.plane(channel), forward_.node(node).plane(channel),
                                         layer.activation, errors.length());
  }
  if (lowered.transposed()) {
    fit_phases(split_errors_[node], errors);
    split_phases(errors, split_errors_[node]);
  }
  const Planes& by_pass = lowered.transposed() ? split_errors_[node] : errors;

  std::vector<const float*> rows(errors.channels());
  int next_plane = 0;
  for (const Pass& pass : lowered.passes) {
    for (const float*& row : rows) row = by_pass.plane(next_plane++);
    kernels::correlate(forward_.taps(pass), rows, by_pass.length(),
                       matrix_gradient.data() + pass.matrix_at);
  }
  for (const AdjointNetwork::Route& route : adjoint_.routes(node)) send(route, by_pass);
  for (const Link& link : layer.links) {
    if (link.kind == LinkKind::skip) add(errors, accumulator(link.from));
    if (link.kind == LinkKind::factor) {
      const Planes& other = forward_.node(layer.links[0].from + layer.links[1].from - link.from);
      for (int channel = 0; channel < errors.channels(); ++channel) {
        kernels::add_product(accumulator(link.from).plane(channel), errors.plane(channel),
                             other.plane(channel), errors.length());
      }
    }
    if (link.kind == LinkKind::mean) {
      for (int channel = 0; channel < errors.channels(); ++channel) {
        add_means(errors, accumulator(link.from), channel);
      }
    }
  }
}

void Backward::run(std::span<float> matrix_gradient) {
  const Network& network = adjoint_.lowered().network();
  for (int node = network.node_count() - 1; node >= network.input_count(); --node) {
    if (reached_[node]) through_layer(node, matrix_gradient);
  }
}

}  // namespace quatlight
