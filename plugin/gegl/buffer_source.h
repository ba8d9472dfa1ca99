// GEGL's buffers and rectangles in the core's terms.
#pragma once

#include <gegl.h>

#include "plugin/common/colour.h"

namespace quatlight {

// The core counts from the top left corner of `box`, which GEGL may put anywhere.
inline Rect within(const GeglRectangle& box, const GeglRectangle& area) {
  return {area.x - box.x, area.y - box.y, area.width, area.height};
}
inline GeglRectangle placed(const GeglRectangle& box, const Rect& area) {
  return {area.x + box.x, area.y + box.y, area.width, area.height};
}

// The part `box` of a buffer, which it borrows, in the working format.
PixelSource source_of(GeglBuffer* buffer, const GeglRectangle& box, const WorkingFormat& format);

// Stores a tile whose pixels are in `format`.
void write_tile(GeglBuffer* buffer, const GeglRectangle& box, const Babl* format,
                const Pixels& tile);

}  // namespace quatlight
