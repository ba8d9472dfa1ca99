// A small chunk is too little work for two threads, and much of that work is its margin. So when a
// host walks along in small chunks, a block ahead of it is rendered at once and handed out.
#pragma once

#include <gegl.h>

#include <memory>

namespace quatlight {

class ReadAhead {
 public:
  // The kept block, if it covers `area`.
  std::shared_ptr<GeglBuffer> block_with(const GeglRectangle& area) const;

  // What to render for a host that wants `area` of the photo `box`: a block, or just that.
  GeglRectangle area_to_render(const GeglRectangle& area, const GeglRectangle& box,
                               int pixel_bytes) const;

  // `block` is null if just `area` was rendered.
  void note_rendered(const GeglRectangle& area, std::shared_ptr<GeglBuffer> block);

 private:
  bool continues_walk(const GeglRectangle& area) const;

  GeglRectangle last_{};
  int steps_ = 0;
  std::shared_ptr<GeglBuffer> block_;
};

}  // namespace quatlight
