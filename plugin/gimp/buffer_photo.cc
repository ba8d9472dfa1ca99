#include "plugin/gimp/buffer_photo.h"

#include "plugin/gegl/buffer_source.h"
#include "plugin/gimp/parameters.h"

namespace quatlight {

BufferPhoto::BufferPhoto(GeglBuffer* buffer)
    : buffer_(buffer, g_object_unref),
      format_(working_format(stored_format())),
      parallel_for_(threaded_for(thread_count())) {}

void BufferPhoto::render(const Model& model, const Options& options, const Rect& area,
                         const std::function<void(const Pixels&)>& write) {
  const PixelSource photo =
      source_of(buffer_.get(), *gegl_buffer_get_extent(buffer_.get()), format_);
  if (!survey_) survey_ = survey_photo(photo, parallel_for_);
  Enhancer(model, options, *survey_).render(photo, area, write, parallel_for_);
}

PixelSource BufferPhoto::copy() const {
  const GeglRectangle box = *gegl_buffer_get_extent(buffer_.get());
  const std::shared_ptr<GeglBuffer> copy(gegl_buffer_new(&box, stored_format()), g_object_unref);
  gegl_buffer_copy(buffer_.get(), &box, GEGL_ABYSS_NONE, copy.get(), &box);
  PixelSource source = source_of(copy.get(), box, format_);
  source.read = [copy, read = source.read](const Pixels& into) { read(into); };
  return source;
}

}  // namespace quatlight
