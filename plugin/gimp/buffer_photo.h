// A drawable's pixels, enhanced in the plug-in's own process.
#pragma once

#include <gegl.h>

#include <memory>
#include <optional>

#include "core/inference/enhancer.h"
#include "plugin/common/colour.h"

namespace quatlight {

class BufferPhoto {
 public:
  // Takes over the reference.
  explicit BufferPhoto(GeglBuffer* buffer);

  Size size() const {
    return {gegl_buffer_get_width(buffer_.get()), gegl_buffer_get_height(buffer_.get())};
  }
  const Babl* stored_format() const { return gegl_buffer_get_format(buffer_.get()); }
  // Of what render() writes.
  const Babl* working_babl() const { return format_.babl; }

  // The whole photo is surveyed once, whatever the area. `write` is called from several threads.
  void render(const Model& model, const Options& options, const Rect& area,
              const std::function<void(const Pixels& tile)>& write);

  // It owns its pixels, and needs GIMP no more.
  PixelSource copy() const;

 private:
  std::shared_ptr<GeglBuffer> buffer_;
  WorkingFormat format_;
  ParallelFor parallel_for_;
  std::optional<Survey> survey_;
};

}  // namespace quatlight
