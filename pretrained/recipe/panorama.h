// Photographs a panorama, so that one HDR scene gives many training pictures.
#pragma once

#include "core/base/random.h"
#include "core/image/image.h"

namespace quatlight {

// A perspective view of an equirectangular panorama, in a random direction near the horizon. The
// lens is wide enough for the view to be about as sharp as the panorama, if it can be.
Image view_of_panorama(const Image& panorama, Size size, Random& random);

}  // namespace quatlight
