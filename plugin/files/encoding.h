// What a file's numbers mean: its channels, sample type and colour profile.
#pragma once

#include <optional>

#include "plugin/files/formats.h"
#include "plugin/files/profile.h"
#include "plugin/files/vips_image.h"

namespace quatlight {

struct Encoding {
  bool grey = false;
  bool alpha = false;
  SampleType type = SampleType::u8;
  const Babl* space = babl_space("sRGB");
  std::optional<Profile> foreign = {};  // one that babl cannot take; it overrules `space`

  const Babl* format() const;
  WorkingFormat working() const;
  Convert to_working() const;
  // From the working format of `source`, which this was fitted from.
  Convert from_working(const Encoding& source) const;
  // Straight from `source` where it can, since a round trip is not exact for every profile.
  Convert from(const Encoding& source) const;
};

// Makes the image grey or RGB, in one of the three sample types. CMYK, Lab and one-way
// profiles become sRGB; all else keeps its numbers and its profile.
Encoding normalise(Owned<VipsImage>& image, const FileFormat& format);

// The nearest to `wanted` that the format can hold. Gives `header` the bands and profile for it.
Encoding fit_to_format(const Encoding& wanted, const FileFormat& format, VipsImage* header);

}  // namespace quatlight
