// A network as plain data: its layers and one flat vector of parameters. QFFNN, SQFFNN, the
// encoder-decoders and the light network are all values of this one type.
#pragma once

#include <cstddef>
#include <vector>

#include "core/base/random.h"
#include "core/network/weight.h"

namespace quatlight {

// Split activations: each acts on every component alone.
enum class Activation { none, relu, hardtanh, tanh };

enum class LinkKind {
  convolution,  // kernel 1 or 3
  strided,      // halves the size, rounding up; kernel 2, 3 or 4
  transposed,   // undoes a halving; kernel 2, 3 or 4
  skip,         // adds the source as it is; no weights
  mean,         // adds the source's mean over the picture; no weights
  factor,       // a layer with two of these and no other link adds their element-wise product
};

// One term of a layer's sum. Nodes are numbered with the inputs first and the layers after them.
struct Link {
  int from = 0;
  LinkKind kind = LinkKind::convolution;
  int kernel = 1;

  bool has_weights() const { return kind <= LinkKind::transposed; }
  bool operator==(const Link&) const = default;
};

// activation(bias + the sum of the links). A transposed link is its layer's only one with weights.
struct Layer {
  int maps = 1;
  Activation activation = Activation::none;
  std::vector<Link> links;

  bool is_product() const { return links.front().kind == LinkKind::factor; }
  bool operator==(const Layer&) const = default;
};

struct Network {
  Product product = Product::hamilton;
  std::vector<int> input_maps;  // one entry for each input; all have the output's size
  std::vector<Layer> layers;    // the last is the output
  // Layer by layer: each link's weights as [output map][input map][ky][kx][weight_size], then the
  // biases as [output map][components].
  std::vector<float> parameters;

  int input_count() const { return static_cast<int>(input_maps.size()); }
  int node_count() const { return input_count() + static_cast<int>(layers.size()); }
  const Layer& layer_at(int node) const { return layers[node - input_count()]; }
  int maps(int node) const { return node < input_count() ? input_maps[node] : layer_at(node).maps; }
  int channels(int node) const { return maps(node) * components(product); }
  // How often the node's size has been halved.
  int level(int node) const;

  // Where a link's weights start in `parameters`. One past the last link gives the biases.
  size_t weights_offset(int node, size_t link) const;
  size_t bias_offset(int node) const { return weights_offset(node, layer_at(node).links.size()); }
  size_t parameter_count() const { return weights_offset(node_count(), 0); }

  bool operator==(const Network&) const = default;
};

// Throws Error unless the layers fit together and are within the limits. It reads no parameters,
// so it can vet a file's claims before anything is allocated.
void check_layers(const Network& network);

// Sizes the parameters and draws polar weights at He's scale (Glorot's without ReLU), times
// `output_scale` in the last layer: a residual network starts near the identity if that is small.
void initialise(Network& network, Random& random, float output_scale = 1);

// Where each weight starts in `parameters`.
std::vector<size_t> weight_offsets(const Network& network);

// keep_regular() on every weight.
void keep_regular(Network& network);

}  // namespace quatlight
