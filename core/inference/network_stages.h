// A network's layers as stages of a RowGraph.
#pragma once

#include <vector>

#include "core/inference/row_graph.h"
#include "core/network/lowering.h"

namespace quatlight {

// Which of a stage's channels make up one of a network's inputs.
struct StageChannels {
  int stage;
  std::vector<int> channels;
};

// Returns the stage that holds the output. The network has no mean link, and outlives the graph.
int add_network(RowGraph& graph, const LoweredNetwork& lowered, std::vector<StageChannels> inputs);

}  // namespace quatlight
