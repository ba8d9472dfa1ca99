// Sensor noise, as it looks after a camera has developed it.
#pragma once

#include "core/base/random.h"
#include "core/image/image.h"

namespace quatlight::synthesis {

// Adds shot and read noise to linear light. Where the light is `level`, the noise's deviation is
// about `relative_noise` times that. Only the noise is demosaiced, so the picture stays as sharp.
void add_sensor_noise(Image& linear, float level, float relative_noise, Random& random);

}  // namespace quatlight::synthesis
