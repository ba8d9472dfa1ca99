#include "plugin/gegl/read_ahead.h"

#include <algorithm>
#include <cstdint>

namespace quatlight {
namespace {

constexpr int64_t kLargestSmallChunk = int64_t{256} * 256;
// GIMP starts with small chunks but enlarges them at once; a block would only delay its preview.
constexpr int kStepsBeforeReadingAhead = 2;
constexpr int kBlockBytes = 12 << 20;

}  // namespace

std::shared_ptr<GeglBuffer> ReadAhead::block_with(const GeglRectangle& area) const {
  const bool covers =
      block_ && gegl_rectangle_contains(gegl_buffer_get_extent(block_.get()), &area);
  return covers ? block_ : nullptr;
}

bool ReadAhead::continues_walk(const GeglRectangle& area) const {
  const GeglRectangle next = {last_.x + last_.width, last_.y, last_.width, last_.height};
  return gegl_rectangle_equal(&area, &next) &&
         int64_t{area.width} * area.height <= kLargestSmallChunk;
}

GeglRectangle ReadAhead::area_to_render(const GeglRectangle& area, const GeglRectangle& box,
                                        int pixel_bytes) const {
  if (steps_ < kStepsBeforeReadingAhead || !continues_walk(area)) return area;
  // As many whole rows of chunks as fit, or else part of this one.
  const int length = kBlockBytes / pixel_bytes / area.height;
  GeglRectangle block = {box.x, area.y, box.width, length / box.width * area.height};
  if (block.height == 0) block = {area.x, area.y, length / area.width * area.width, area.height};
  gegl_rectangle_intersect(&block, &block, &box);
  return block;
}

void ReadAhead::note_rendered(const GeglRectangle& area, std::shared_ptr<GeglBuffer> block) {
  steps_ = continues_walk(area) ? steps_ + 1 : 0;
  last_ = area;
  block_ = std::move(block);
}

}  // namespace quatlight
