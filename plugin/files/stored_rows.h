// Rows as a file stores them, read and written as the upright picture that viewers show. The
// networks are not symmetric under rotation, so they must always see the upright one.
#pragma once

#include "plugin/common/colour.h"

namespace quatlight {

// How a file lays out one picture.
struct Layout {
  Size size;            // as stored
  int orientation = 1;  // EXIF's, 1 to 8
  const Babl* format = nullptr;

  Size upright_size() const;
  // The part of the upright picture that these stored rows hold.
  Rect upright_area(int top, int rows) const;
  ptrdiff_t row_bytes() const;
};

// Borrows stored rows from `top` on. The views that it takes are upright.
// Several threads may use it at once.
class StoredRows {
 public:
  StoredRows(const Layout& layout, std::byte* rows, int top);

  void read(const Pixels& into, const Convert& from_stored) const;
  void write(const Pixels& from, const Convert& to_stored) const;

 private:
  std::byte* at(int x, int y) const { return rows_ + (origin_ + x * step_x_ + y * step_y_); }

  std::byte* rows_;
  int pixel_bytes_;
  ptrdiff_t origin_;
  ptrdiff_t step_x_;
  ptrdiff_t step_y_;
};

}  // namespace quatlight
