#include "core/network/lowering.h"

#include <algorithm>
#include <utility>

namespace quatlight {
namespace {

int phase_of(int x, int y) { return 2 * (y & 1) + (x & 1); }

// A strided link reads source pixel 2p + d for its pixel p, and a transposed link adds its source
// pixel p to pixel 2p + d, where d runs over the kernel less its padding.
std::vector<Offset> offsets_of(const Link& link, int phase) {
  std::vector<Offset> offsets;
  const int padding = (link.kernel - 1) / 2;
  for (int index = 0; index < link.kernel * link.kernel; ++index) {
    const int dx = index % link.kernel - padding;
    const int dy = index / link.kernel - padding;
    if (link.kind == LinkKind::convolution) {
      offsets.push_back({dx, dy, index});
    } else if (phase_of(dx, dy) == phase) {
      const int sign = link.kind == LinkKind::strided ? 1 : -1;
      offsets.push_back({sign * (dx >> 1), sign * (dy >> 1), index});
    }
  }
  return offsets;
}

std::vector<Pass> passes_of(const Network& network, const Layer& layer) {
  std::vector<Pass> passes(1);
  for (size_t index = 0; index < layer.links.size(); ++index) {
    const Link& link = layer.links[index];
    const auto add_term = [&](Pass& pass, int source_phase, int phase) {
      pass.terms.push_back(
          {index, link.from, source_phase, pass.tap_count, offsets_of(link, phase)});
      pass.tap_count = pass.terms.back().tap(network.channels(link.from), 0);
    };
    if (link.kind == LinkKind::convolution) add_term(passes[0], kWhole, kWhole);
    if (link.kind == LinkKind::transposed) passes.resize(kPhases);
    for (int phase = 0; phase < kPhases; ++phase) {
      if (link.kind == LinkKind::strided) add_term(passes[0], phase, phase);
      if (link.kind == LinkKind::transposed) add_term(passes[phase], kWhole, phase);
    }
  }
  return passes;
}

}  // namespace

LoweredNetwork::LoweredNetwork(Network network) : network_(std::move(network)) {
  size_t size = 0;
  for (int node = network_.input_count(); node < network_.node_count(); ++node) {
    const size_t outputs = network_.channels(node);
    LoweredLayer layer{passes_of(network_, network_.layer_at(node))};
    for (Pass& pass : layer.passes) {
      pass.matrix_at = size;
      size += pass.tap_count * outputs;
      add_slots(node, pass);
    }
    layer.biases_at = size;
    size += outputs;
    layers_.push_back(std::move(layer));
  }
  matrices_.resize(size);
  expand();
}

void LoweredNetwork::add_slots(int node, const Pass& pass) {
  const int size = components(network_.product);
  const size_t outputs = network_.channels(node);
  for (const Term& term : pass.terms) {
    const size_t first = network_.weights_offset(node, term.link);
    const size_t kernel = network_.layer_at(node).links[term.link].kernel;
    const int source_maps = network_.maps(term.from);
    for (int source = 0; source < source_maps; ++source) {
      for (size_t offset = 0; offset < term.offsets.size(); ++offset) {
        for (size_t map = 0; map < outputs / size; ++map) {
          const size_t weight =
              (map * source_maps + source) * kernel * kernel + term.offsets[offset].kernel_index;
          slots_.push_back({first + weight * weight_size(network_.product),
                            pass.matrix_at + term.tap(source * size, offset) * outputs + map * size,
                            term.offsets.size() * outputs});
        }
      }
    }
  }
}

void LoweredNetwork::set_parameters(std::span<const float> parameters) {
  network_.parameters.assign(parameters.begin(), parameters.end());
  keep_regular(network_);
  expand();
}

void LoweredNetwork::expand() {
  const int size = components(network_.product);
  for (const Slot& slot : slots_) {
    const WeightMatrix matrix =
        weight_matrix(network_.product, &network_.parameters[slot.weight_at]);
    for (int column = 0; column < size; ++column) {
      for (int row = 0; row < size; ++row) {
        matrices_[slot.matrix_at + column * slot.stride + row] = matrix[row][column];
      }
    }
  }
  for (int node = network_.input_count(); node < network_.node_count(); ++node) {
    std::copy_n(&network_.parameters[network_.bias_offset(node)], network_.channels(node),
                &matrices_[layer_at(node).biases_at]);
  }
}

std::vector<float> LoweredNetwork::pull_back(std::span<const float> matrix_gradient) const {
  const Product product = network_.product;
  const int size = components(product);
  std::vector<float> gradient(network_.parameters.size());
  // Unless the weight is sandwiched, its matrix is linear in it and one derivative serves all.
  const bool linear = product == Product::real || product == Product::hamilton;
  std::array<WeightMatrix, 4> slopes{};
  for (const Slot& slot : slots_) {
    for (int parameter = 0; parameter < weight_size(product); ++parameter) {
      if (!linear || &slot == slots_.data()) {
        slopes[parameter] =
            weight_matrix_derivative(product, &network_.parameters[slot.weight_at], parameter);
      }
      float sum = 0;
      for (int column = 0; column < size; ++column) {
        for (int row = 0; row < size; ++row) {
          sum += slopes[parameter][row][column] *
                 matrix_gradient[slot.matrix_at + column * slot.stride + row];
        }
      }
      gradient[slot.weight_at + parameter] = sum;
    }
  }
  for (int node = network_.input_count(); node < network_.node_count(); ++node) {
    std::copy_n(&matrix_gradient[layer_at(node).biases_at], network_.channels(node),
                &gradient[network_.bias_offset(node)]);
  }
  return gradient;
}

}  // namespace quatlight
