#include "tests/benchmarks/onednn_network.h"

#include <dnnl.hpp>
#include <utility>

#include "tests/benchmarks/timing.h"

namespace quatlight::benchmarks {
namespace {

using dnnl::algorithm;
using dnnl::memory;
using Layout = memory::format_tag;
constexpr auto kInference = dnnl::prop_kind::forward_inference;
constexpr auto kFloat = memory::data_type::f32;

// oneDNN 3 merged each primitive's two descriptors.
template <typename Primitive, typename... Shape>
auto describe(const dnnl::engine& engine, const dnnl::primitive_attr& attributes,
              const Shape&... shape) {
#if DNNL_VERSION_MAJOR >= 3
  return typename Primitive::primitive_desc(engine, shape..., attributes);
#else
  return typename Primitive::primitive_desc(typename Primitive::desc(shape...), attributes, engine);
#endif
}

void append_activation(dnnl::post_ops& after, Activation activation) {
  const auto append = [&](algorithm function, float low, float high) {
#if DNNL_VERSION_MAJOR >= 3
    after.append_eltwise(function, low, high);
#else
    after.append_eltwise(1, function, low, high);
#endif
  };
  if (activation == Activation::relu) append(algorithm::eltwise_relu, 0, 0);
  if (activation == Activation::tanh) append(algorithm::eltwise_tanh, 0, 0);
  if (activation == Activation::hardtanh) append(algorithm::eltwise_clip, -1, 1);
}

class OnednnNetwork {
 public:
  // With `any`, oneDNN picks each layer's layout, and a reorder joins those that differ.
  OnednnNetwork(const Network& network, Size size, Layout layout) : layout_(layout) {
    for (int node = 0; node < network.node_count(); ++node) {
      const int halvings = network.level(node);
      shapes_.push_back(
          {1, network.channels(node), size.height >> halvings, size.width >> halvings});
      nodes_.emplace_back();
      if (node >= network.input_count()) add_layer(network.layer_at(node), node);
    }
  }

  void run() {
    for (const auto& [primitive, arguments] : steps_) primitive.execute(stream_, arguments);
    stream_.wait();
  }

 private:
  memory filled(const memory::desc& description) {
    memory buffer(description, engine_);
    std::fill_n(static_cast<float*>(buffer.get_data_handle()),
                description.get_size() / sizeof(float), 0.01F);
    return buffer;
  }

  memory node_as(int node, const memory::desc& wanted) {
    if (!nodes_[node]) nodes_[node] = filled(wanted);
    if (nodes_[node].get_desc() == wanted) return nodes_[node];
    memory copy = filled(wanted);
    steps_.push_back(
        {dnnl::reorder(nodes_[node], copy), {{DNNL_ARG_FROM, nodes_[node]}, {DNNL_ARG_TO, copy}}});
    return copy;
  }

  // A skip or an earlier link lies in the result's memory, and the convolution adds to it.
  void add_layer(const Layer& layer, int node) {
    int links_left = static_cast<int>(std::ranges::count_if(layer.links, &Link::has_weights));
    if (links_left == 0) return add_element_wise(layer, node);
    bool adds = links_left < static_cast<int>(layer.links.size());
    for (const Link& link : layer.links) {
      if (!link.has_weights()) continue;
      dnnl::post_ops after;
      if (std::exchange(adds, true)) after.append_sum();
      if (--links_left == 0) append_activation(after, layer.activation);
      if (link.kind == LinkKind::transposed) {
        add_link<dnnl::deconvolution_forward>(algorithm::deconvolution_direct, link, node, after);
      } else {
        add_link<dnnl::convolution_forward>(algorithm::convolution_direct, link, node, after);
      }
    }
  }

  void add_element_wise(const Layer& layer, int node) {
    const int first = layer.links.front().from;
    if (layer.links.size() > 2 || !nodes_[first]) {
      throw std::runtime_error("the baseline has no such layer");
    }
    dnnl::post_ops after;
    append_activation(after, layer.activation);
    dnnl::primitive_attr attributes;
    attributes.set_post_ops(after);
    const memory::desc shape = nodes_[first].get_desc();
    const auto method = layer.is_product() ? algorithm::binary_mul : algorithm::binary_add;
    const memory second = node_as(layer.links.back().from, shape);
    steps_.push_back(
        {dnnl::binary(describe<dnnl::binary>(engine_, attributes, method, shape, shape, shape)),
         {{DNNL_ARG_SRC_0, nodes_[first]},
          {DNNL_ARG_SRC_1, second},
          {DNNL_ARG_DST, node_as(node, shape)}}});
  }

  template <typename Primitive>
  void add_link(algorithm method, const Link& link, int node, const dnnl::post_ops& after) {
    const memory::dims& from = shapes_[link.from];
    const memory::dims& to = shapes_[node];
    const int stride = link.kind == LinkKind::convolution ? 1 : 2;
    const int before = (link.kernel - 1) / 2;
    const int behind = link.kernel - stride - before;
    dnnl::primitive_attr attributes;
    attributes.set_post_ops(after);
    const auto plan = describe<Primitive>(
        engine_, attributes, kInference, method, memory::desc(from, kFloat, layout_),
        memory::desc({to[1], from[1], link.kernel, link.kernel}, kFloat, Layout::any),
        memory::desc({to[1]}, kFloat, Layout::x), memory::desc(to, kFloat, layout_),
        memory::dims{stride, stride}, memory::dims{before, before}, memory::dims{behind, behind});
    const memory source = node_as(link.from, plan.src_desc());
    nodes_[node] = node_as(node, plan.dst_desc());
    steps_.push_back({Primitive(plan),
                      {{DNNL_ARG_SRC, source},
                       {DNNL_ARG_WEIGHTS, filled(plan.weights_desc())},
                       {DNNL_ARG_BIAS, filled(plan.bias_desc())},
                       {DNNL_ARG_DST, nodes_[node]}}});
  }

  Layout layout_;
  dnnl::engine engine_{dnnl::engine::kind::cpu, 0};
  dnnl::stream stream_{engine_};
  std::vector<memory::dims> shapes_;
  std::vector<memory> nodes_;
  std::vector<std::pair<dnnl::primitive, std::unordered_map<int, memory>>> steps_;
};

}  // namespace

double onednn_seconds(const Network& network, Size size) {
  double least = std::numeric_limits<double>::infinity();
  for (const Layout layout : {Layout::any, Layout::nhwc, Layout::nchw}) {
    OnednnNetwork baseline(network, size, layout);
    least = std::min(least, least_seconds_for([&] { baseline.run(); }));
  }
  return least;
}

}  // namespace quatlight::benchmarks
