// What saving does to a picture, without making the file.
#pragma once

#include "core/image/image.h"

namespace quatlight::synthesis {

// Baseline JPEG with the standard's tables. `quality` is libjpeg's, from 50 to 100.
void pass_through_jpeg(Image& image, int quality, bool halve_chroma);

}  // namespace quatlight::synthesis
