// The baseline: a network's layers as oneDNN's real convolutions, with activations and sums fused.
#pragma once

#include "core/image/geometry.h"
#include "core/network/network.h"

namespace quatlight::benchmarks {

// The time for one picture, in the best of oneDNN's layouts. Inputs are in that layout already and
// the weights are constants, on which the time does not depend. A mean is timed as a skip.
double onednn_seconds(const Network& network, Size size);

}  // namespace quatlight::benchmarks
