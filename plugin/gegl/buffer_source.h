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

// The part `box` of a buffer, which it borrows.
inline PixelSource source_of(GeglBuffer* buffer, const GeglRectangle& box,
                             const WorkingFormat& format) {
  return {{box.width, box.height}, format.pixels, [=](const Pixels& into) {
            const GeglRectangle area = placed(box, into.area);
            gegl_buffer_get(buffer, &area, 1, format.babl, into.data,
                            static_cast<int>(into.row_bytes), GEGL_ABYSS_NONE);
          }};
}

inline void write_tile(GeglBuffer* buffer, const GeglRectangle& box, const Babl* format,
                       const Pixels& tile) {
  const GeglRectangle area = placed(box, tile.area);
  gegl_buffer_set(buffer, &area, 0, format, tile.data, static_cast<int>(tile.row_bytes));
}

}  // namespace quatlight
