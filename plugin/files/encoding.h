// What a file's numbers mean: its channels, sample type and colour profile.
#pragma once

#include <babl/babl.h>

#include "plugin/files/formats.h"
#include "plugin/files/vips_image.h"

namespace quatlight {

struct Encoding {
  bool grey = false;
  bool alpha = false;
  SampleType type = SampleType::u8;
  const Babl* space = nullptr;

  const Babl* format() const;
};

// Makes the image grey or RGB, in one of the three sample types. CMYK, Lab and profiles that babl
// cannot follow become sRGB; all else keeps its numbers and its profile.
Encoding normalise(Owned<VipsImage>& image, const FileFormat& format);

// The nearest to `wanted` that the format can hold. Gives `header` the bands and profile for it.
Encoding fit_to_format(const Encoding& wanted, const FileFormat& format, VipsImage* header);

}  // namespace quatlight
