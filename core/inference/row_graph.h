// Runs a chain of image stages one row at a time. Each stage keeps only the few rows that later
// ones still need, so a whole network stays in cache and no row is computed twice. The stages work
// on an endless plane: what each must cover follows from the area that is asked of the last.
// One thread at a time.
#pragma once

#include <functional>
#include <vector>

#include "core/base/aligned_floats.h"
#include "core/image/geometry.h"
#include "core/kernels/rows.h"

namespace quatlight {

class RowGraph {
 public:
  enum class Scale { same, finer, coarser };  // of the source

  // Position p, across and down alike, reads the source from p + before to p + after, where p is
  // first doubled for a finer source and halved for a coarser one.
  struct Need {
    int from;
    int before = 0;
    int after = 0;
    Scale scale = Scale::same;
  };

  // The row that a stage is asked to write.
  struct Span {
    int stage;
    int x;
    int y;
    int length;
  };
  using Produce = std::function<void(const Span&)>;

  // Returns the stage's number. It may write one pixel before its span, and overrun it.
  int add(int channels, std::vector<Need> needs, Produce produce);

  // What the first stage must cover for the last to cover `area`.
  Rect first_area(const Rect& area) const { return areas(area).front(); }
  void run(const Rect& area);

  // While it runs:
  const Rect& area(int stage) const { return stages_[stage].area; }
  ptrdiff_t channel_stride(int stage) const { return stages_[stage].channel_stride; }
  float* at(int stage, int x, int y) const;
  // A channel, or three, of any stage of the span's scale, at the span's start.
  float* channel(int stage, const Span& span, int index) const {
    return at(stage, span.x, span.y) + index * channel_stride(stage);
  }
  kernels::Row3 colour(int stage, const Span& span) const {
    return {channel(stage, span, 0), channel(stage, span, 1), channel(stage, span, 2)};
  }

 private:
  struct Stage {
    int channels;
    std::vector<Need> needs;
    Produce produce;
    Rect area;
    int next_row = 0;
    int rows_kept = 1;
    ptrdiff_t channel_stride = 0;
    float* ring = nullptr;
  };

  std::vector<Rect> areas(const Rect& last) const;
  void plan(const Rect& area);
  void schedule_through(int index, int last_row);

  std::vector<Stage> stages_;
  std::vector<Span> schedule_;
  AlignedFloats memory_;
};

}  // namespace quatlight
