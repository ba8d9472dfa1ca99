#include "plugin/files/stored_rows.h"

#include <cstring>
#include <utility>
#include <vector>

namespace quatlight {
namespace {

// From upright to stored: swap the axes first, then mirror.
bool swaps_axes(int exif) { return exif >= 5; }
bool mirrors_columns(int exif) { return exif == 2 || exif == 3 || exif == 7 || exif == 8; }
bool mirrors_rows(int exif) { return exif == 3 || exif == 4 || exif == 6 || exif == 7; }

void copy_pixels(const std::byte* from, ptrdiff_t from_step, std::byte* to, ptrdiff_t to_step,
                 ptrdiff_t count, int pixel_bytes) {
  const auto copy_each = [=](auto bytes) {
    for (ptrdiff_t x = 0; x < count; ++x)
      std::memcpy(to + x * to_step, from + x * from_step, bytes);
  };
  // A constant spares portrait JPEGs a call for each pixel.
  if (pixel_bytes == 3) return copy_each(std::integral_constant<size_t, 3>());
  copy_each(pixel_bytes);
}

}  // namespace

Size Layout::upright_size() const {
  return swaps_axes(orientation) ? Size{size.height, size.width} : size;
}

Rect Layout::upright_area(int top, int rows) const {
  const int start = mirrors_rows(orientation) ? size.height - top - rows : top;
  return swaps_axes(orientation) ? Rect{start, 0, rows, size.width}
                                 : Rect{0, start, size.width, rows};
}

ptrdiff_t Layout::row_bytes() const {
  return ptrdiff_t{size.width} * babl_format_get_bytes_per_pixel(format);
}

StoredRows::StoredRows(const Layout& layout, std::byte* rows, int top)
    : rows_(rows),
      pixel_bytes_(babl_format_get_bytes_per_pixel(layout.format)),
      origin_(-top * layout.row_bytes()),
      step_x_(pixel_bytes_),
      step_y_(layout.row_bytes()) {
  if (mirrors_columns(layout.orientation)) {
    origin_ += (layout.size.width - 1) * step_x_;
    step_x_ = -step_x_;
  }
  if (mirrors_rows(layout.orientation)) {
    origin_ += (layout.size.height - 1) * step_y_;
    step_y_ = -step_y_;
  }
  if (swaps_axes(layout.orientation)) std::swap(step_x_, step_y_);
}

void StoredRows::read(const Pixels& into, const Convert& from_stored) const {
  const Rect& area = into.area;
  std::vector<std::byte> line(step_x_ == pixel_bytes_ ? 0 : area.width * pixel_bytes_);
  for (int y = area.y; y < area.bottom(); ++y) {
    if (!line.empty()) {
      copy_pixels(at(area.x, y), step_x_, line.data(), pixel_bytes_, area.width, pixel_bytes_);
    }
    from_stored(line.empty() ? at(area.x, y) : line.data(), into.at(area.x, y), area.width);
  }
}

void StoredRows::write(const Pixels& from, const Convert& to_stored) const {
  const Rect& area = from.area;
  std::vector<std::byte> line(step_x_ == pixel_bytes_ ? 0 : area.width * pixel_bytes_);
  for (int y = area.y; y < area.bottom(); ++y) {
    to_stored(from.at(area.x, y), line.empty() ? at(area.x, y) : line.data(), area.width);
    if (!line.empty()) {
      copy_pixels(line.data(), pixel_bytes_, at(area.x, y), step_x_, area.width, pixel_bytes_);
    }
  }
}

}  // namespace quatlight
