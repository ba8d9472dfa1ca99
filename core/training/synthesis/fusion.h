// Exposure fusion (Mertens, Kautz and Van Reeth, 2007).
#pragma once

#include <vector>

#include "core/image/image.h"

namespace quatlight::synthesis {

// Blends encoded pictures of one size, scale by scale, favouring each where it is well exposed,
// sharp and colourful.
Image fuse_exposures(const std::vector<Image>& bracket);

}  // namespace quatlight::synthesis
