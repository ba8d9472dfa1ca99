// Times one network of a built-in model on one core, beside oneDNN and the FMA peak, and prints the
// result as JSON: network_probe widest|avx2 MODEL NETWORK
#include <fmt/core.h>

#include <numeric>

#include "core/inference/network_stages.h"
#include "core/inference/survey.h"
#include "core/model/built_in.h"
#include "core/model/check_model.h"
#include "core/network/forward.h"
#include "tests/benchmarks/fma_peak.h"
#include "tests/benchmarks/onednn_network.h"
#include "tests/benchmarks/timing.h"

namespace quatlight::benchmarks {
namespace {

constexpr Size kTile{768, 512};
constexpr Size kThumbnail{kThumbnailSide, kThumbnailSide};

// As the enhancer runs it. The time includes the tile's margins and filling the input rows.
double seconds_row_by_row(const LoweredNetwork& lowered) {
  const Network& network = lowered.network();
  RowGraph graph;
  std::vector<StageChannels> inputs;
  int channels = 0;
  for (int input = 0; input < network.input_count(); ++input) {
    inputs.push_back({0, std::vector<int>(network.channels(input))});
    std::iota(inputs.back().channels.begin(), inputs.back().channels.end(), channels);
    channels += network.channels(input);
  }
  graph.add(channels, {}, [&](const RowGraph::Span& span) {
    for (int channel = 0; channel < channels; ++channel) {
      std::fill_n(graph.channel(span.stage, span, channel), span.length, 0.1F);
    }
  });
  add_network(graph, lowered, inputs);
  return least_seconds_for([&] { graph.run(Rect::of(kTile)); });
}

double seconds_on_thumbnail(const LoweredNetwork& lowered) {
  Forward forward(lowered);
  forward.reshape(kThumbnail, 1);
  return least_seconds_for([&] { forward.run(); });
}

void probe(const Network& network, bool is_light) {
  const auto per_pixel = [](double seconds, Size size) {
    return 1e9 * seconds / static_cast<double>(size.area());
  };
  const LoweredNetwork lowered(network);
  const Size size = is_light ? kThumbnail : kTile;
  const double ours =
      per_pixel(is_light ? seconds_on_thumbnail(lowered) : seconds_row_by_row(lowered), size);
  // oneDNN keeps whole layers, so it is also given a picture small enough for the cache.
  const double onednn = std::min(per_pixel(onednn_seconds(network, size), size),
                                 per_pixel(onednn_seconds(network, kThumbnail), kThumbnail));
  fmt::print(R"({{"target": "{}", "ours": {}, "onednn": {}, "rate": {}, "peak": {}}})"
             "\n",
             simd_target(), ours, onednn, work_per_pixel(network) / ours, fma_peak() / 1e9);
}

}  // namespace
}  // namespace quatlight::benchmarks

int main(int argc, char** argv) try {
  using namespace quatlight;
  if (argc != 4) throw std::runtime_error("usage: network_probe widest|avx2 MODEL NETWORK");
  if (std::string_view(argv[1]) == "avx2") benchmarks::stop_at_avx2();
  const Network* chosen = nullptr;
  for_each_network(built_in_model(argv[2]), [&](std::string_view name, const Network& network) {
    if (name == argv[3]) chosen = &network;
  });
  if (chosen == nullptr) throw std::runtime_error(fmt::format("no network called {}", argv[3]));
  benchmarks::probe(*chosen, std::string_view(argv[3]) == "light");
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
