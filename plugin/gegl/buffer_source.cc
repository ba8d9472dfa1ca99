#include "plugin/gegl/buffer_source.h"

#include <vector>

namespace quatlight {
namespace {

// GEGL converts as it copies, which is the quickest way unless the space changes too.
bool gegl_converts_quickly(const Babl* stored, const Babl* working) {
  return babl_format_get_space(stored) == babl_format_get_space(working);
}

// A rectangle of pixels in a buffer's own format.
class NativeRows {
 public:
  NativeRows(const Babl* format, const Rect& area)
      : row_bytes_(ptrdiff_t{area.width} * babl_format_get_bytes_per_pixel(format)),
        bytes_(row_bytes_ * area.height) {}

  std::byte* row(int y) { return &bytes_[y * row_bytes_]; }

 private:
  ptrdiff_t row_bytes_;
  std::vector<std::byte> bytes_;
};

void read_tile(GeglBuffer* buffer, const GeglRectangle& box, const Babl* format,
               const Pixels& tile) {
  const GeglRectangle area = placed(box, tile.area);
  const Babl* stored = gegl_buffer_get_format(buffer);
  if (gegl_converts_quickly(stored, format)) {
    return gegl_buffer_get(buffer, &area, 1, format, tile.data, static_cast<int>(tile.row_bytes),
                           GEGL_ABYSS_NONE);
  }
  NativeRows rows(stored, tile.area);
  gegl_buffer_get(buffer, &area, 1, stored, rows.row(0), GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  const Conversion convert(stored, format);
  for (int y = 0; y < area.height; ++y) {
    convert(rows.row(y), tile.at(tile.area.x, tile.area.y + y), area.width);
  }
}

}  // namespace

PixelSource source_of(GeglBuffer* buffer, const GeglRectangle& box, const WorkingFormat& format) {
  return {{box.width, box.height}, format.pixels, [=](const Pixels& into) {
            read_tile(buffer, box, format.babl, into);
          }};
}

void write_tile(GeglBuffer* buffer, const GeglRectangle& box, const Babl* format,
                const Pixels& tile) {
  const GeglRectangle area = placed(box, tile.area);
  const Babl* stored = gegl_buffer_get_format(buffer);
  if (gegl_converts_quickly(stored, format)) {
    return gegl_buffer_set(buffer, &area, 0, format, tile.data, static_cast<int>(tile.row_bytes));
  }
  NativeRows rows(stored, tile.area);
  const Conversion convert(format, stored);
  for (int y = 0; y < area.height; ++y) {
    convert(tile.at(tile.area.x, tile.area.y + y), rows.row(y), area.width);
  }
  gegl_buffer_set(buffer, &area, 0, stored, rows.row(0), GEGL_AUTO_ROWSTRIDE);
}

}  // namespace quatlight
