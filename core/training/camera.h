// Makes dark photos from good ones, as cameras do.
#pragma once

#include "core/base/random.h"
#include "core/image/image.h"

namespace quatlight {

// A picture with a lower mean is not taught as one to leave alone.
constexpr float kDimmestGoodMean = 0.335F;

inline Rect random_area(Size within, Size size, Random& random) {
  return {random.below(within.width - size.width + 1),
          random.below(within.height - size.height + 1), size.width, size.height};
}

// Aligned pictures of one size, sRGB-encoded, from 0 to 1.
struct Shot {
  Image dark;       // as the camera saved it: noise, demosaicing, JPEG, 8 bits
  Image clean;      // the same exposure without those flaws
  Image reference;  // what one click should make of it
};

// Flaws cost most of the time, and the light network sees none. Without them `dark` is empty.
enum class Flaws { without, with };

// Relights and underexposes a well-lit photo.
Shot darken_photo(const Image& good, Flaws flaws, Random& random);

// Underexposes a scene given as linear radiance; the reference fuses a bracket of it.
Shot darken_radiance(const Image& radiance, Flaws flaws, Random& random);

// A natural, brighter picture of a photo that is itself dark, by fusing virtual exposures. It keeps
// lamps, is nowhere darker than the photo, and leaves a well-lit photo as it is.
Image brighten_by_fusion(const Image& photo);

}  // namespace quatlight
