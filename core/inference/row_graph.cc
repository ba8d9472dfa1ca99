#include "core/inference/row_graph.h"

#include <utility>

namespace quatlight {
namespace {

int in_source(const RowGraph::Need& need, int position) {
  if (need.scale == RowGraph::Scale::finer) return 2 * position;
  return need.scale == RowGraph::Scale::coarser ? position >> 1 : position;
}

Rect needed_for(const RowGraph::Need& need, const Rect& area) {
  const int left = in_source(need, area.x) + need.before;
  const int top = in_source(need, area.y) + need.before;
  return {left, top, in_source(need, area.right() - 1) + need.after + 1 - left,
          in_source(need, area.bottom() - 1) + need.after + 1 - top};
}

Rect bounding_box(const Rect& one, const Rect& other) {
  if (one.empty()) return other;
  const int left = std::min(one.x, other.x);
  const int top = std::min(one.y, other.y);
  return {left, top, std::max(one.right(), other.right()) - left,
          std::max(one.bottom(), other.bottom()) - top};
}

}  // namespace

int RowGraph::add(int channels, std::vector<Need> needs, Produce produce) {
  stages_.push_back({channels, std::move(needs), std::move(produce), {}});
  return static_cast<int>(stages_.size()) - 1;
}

std::vector<Rect> RowGraph::areas(const Rect& last) const {
  std::vector<Rect> areas(stages_.size() - 1);
  areas.push_back(last);
  for (size_t index = stages_.size(); index-- > 0;) {
    if (areas[index].empty()) continue;
    for (const Need& need : stages_[index].needs) {
      areas[need.from] = bounding_box(areas[need.from], needed_for(need, areas[index]));
    }
  }
  return areas;
}

void RowGraph::schedule_through(int index, int last_row) {
  for (Stage& stage = stages_[index]; stage.next_row <= last_row; ++stage.next_row) {
    for (const Need& need : stage.needs) {
      schedule_through(need.from, in_source(need, stage.next_row) + need.after);
    }
    for (const Need& need : stage.needs) {
      Stage& source = stages_[need.from];
      const int oldest = in_source(need, stage.next_row) + need.before;
      source.rows_kept = std::max(source.rows_kept, source.next_row - oldest);
    }
    schedule_.push_back({index, stage.area.x, stage.next_row, stage.area.width});
  }
}

void RowGraph::plan(const Rect& area) {
  const std::vector<Rect> needed = areas(area);
  for (size_t index = 0; index < stages_.size(); ++index) {
    Stage& stage = stages_[index];
    stage.area = needed[index];
    stage.next_row = stage.area.y;
    stage.rows_kept = 1;
    stage.channel_stride = padded_length(stage.area.width + 1);
  }
  schedule_.clear();
  schedule_through(static_cast<int>(stages_.size()) - 1, area.bottom() - 1);

  const auto floats_in = [](const Stage& stage) {
    return stage.channel_stride * stage.channels * stage.rows_kept;
  };
  size_t total = kLineFloats;
  for (const Stage& stage : stages_) total += floats_in(stage);
  memory_.reserve(total);
  float* next = memory_.data() + kLineFloats;
  for (Stage& stage : stages_) stage.ring = std::exchange(next, next + floats_in(stage));
}

void RowGraph::run(const Rect& area) {
  if (area.empty()) return;
  plan(area);
  for (const Span& span : schedule_) stages_[span.stage].produce(span);
}

float* RowGraph::at(int stage, int x, int y) const {
  const Stage& held = stages_[stage];
  const int slot = (y - held.area.y) % held.rows_kept;
  return held.ring + held.channel_stride * held.channels * slot + (x - held.area.x);
}

}  // namespace quatlight
