// The shapes of the `photo` model's networks.
#pragma once

#include "core/model/model.h"

namespace quatlight::recipe {

// Untrained: it applies the plain gain, and its other networks change almost nothing.
Model untrained_photo_model();

}  // namespace quatlight::recipe
