#include "plugin/gegl/filter.h"

#include "plugin/common/shared_loop.h"
#include "plugin/gegl/buffer_source.h"
#include "plugin/gegl/operation.h"

namespace quatlight {
namespace {

// GEGL's own threads, so that the host's preference for their number holds.
void gegl_for(int count, const std::function<void(int)>& task) {
  SharedLoop loop(count, task);
  gegl_parallel_distribute(
      count, [](int, int, void* data) { static_cast<SharedLoop*>(data)->take_part(); }, &loop);
  loop.rethrow();
}

// An infinite plane has no exposure to measure.
bool is_photo(const GeglRectangle& box) {
  return !gegl_rectangle_is_empty(&box) && !gegl_rectangle_is_infinite_plane(&box);
}

}  // namespace

void Filter::Plan::drop_enhancer() {
  enhancer.reset();
  ahead = {};
}

GeglRectangle Filter::Plan::area_to_render(const GeglRectangle& area) const {
  return ahead.area_to_render(area, input.box, babl_format_get_bytes_per_pixel(input.format));
}

void Filter::Plan::render(const PixelSource& photo, const GeglRectangle& area,
                          GeglBuffer* output) const {
  enhancer->render(
      photo, within(input.box, area).intersection(Rect::of(photo.size)),
      [&](const Pixels& tile) { write_tile(output, input.box, format.babl, tile); }, gegl_for);
}

void Filter::set_input(const FilterInput& input) {
  const std::scoped_lock lock(mutex_);
  const FilterInput& old = plan_.input;
  if (input.node == old.node && input.format == old.format &&
      gegl_rectangle_equal(&input.box, &old.box)) {
    return;
  }
  plan_.input = input;
  plan_.format = working_format(input.format);
  forget_survey();
}

GeglRectangle Filter::input_changed() {
  const std::scoped_lock lock(mutex_);
  forget_survey();
  return plan_.input.box;
}

void Filter::forget_survey() {
  ++plan_.input_version;
  plan_.survey.reset();
  plan_.drop_enhancer();
  asked_for_whole_input_ = false;
}

void Filter::update_plan() {
  const GeglRectangle& box = plan_.input.box;
  const bool acts = settings_.options.strength > 0 && is_photo(box);
  const std::shared_ptr<const Model> model = acts ? settings_.model.model() : nullptr;
  if (acts && !model) warn_of_missing_model();
  if (model != plan_.model || settings_.options != plan_.options) {
    plan_.model = model;
    plan_.options = settings_.options;
    plan_.drop_enhancer();
  }
  if (!model || plan_.enhancer || (model->stages && !plan_.survey)) return;
  Survey size_alone;
  size_alone.size = {box.width, box.height};
  plan_.enhancer =
      std::make_shared<Enhancer>(*model, plan_.options, plan_.survey ? *plan_.survey : size_alone);
}

void Filter::warn_of_missing_model() {
  if (settings_.model.error() == last_warning_) return;
  last_warning_ = settings_.model.error();
  g_warning("%s: %s", kOperationName, last_warning_.c_str());
}

GeglRectangle Filter::required_input(const GeglRectangle& area) {
  const std::scoped_lock lock(mutex_);
  update_plan();
  const GeglRectangle& box = plan_.input.box;
  asked_for_whole_input_ = plan_.model && !plan_.enhancer;
  if (asked_for_whole_input_) return box;
  if (!plan_.model || plan_.ahead.block_with(area)) return area;
  return placed(box, plan_.enhancer->input_area(within(box, plan_.area_to_render(area))));
}

void Filter::survey(const PixelSource& photo, bool is_whole, Plan& plan) {
  plan.survey = std::make_shared<Survey>(survey_photo(photo, gegl_for));
  plan.enhancer = std::make_shared<Enhancer>(*plan.model, plan.options, *plan.survey);
  // If something changed meanwhile, this chunk is drawn again anyway; its survey must not last.
  const std::scoped_lock lock(mutex_);
  if (!is_whole || plan.input_version != plan_.input_version) return;
  plan_.survey = plan.survey;
  if (plan.model == plan_.model && plan.options == plan_.options) plan_ = plan;
}

bool Filter::render(GeglBuffer* input, const GeglRectangle& area,
                    const std::function<GeglBuffer*()>& make_output) {
  std::unique_lock lock(mutex_);
  update_plan();
  Plan plan = plan_;
  const bool input_is_whole = asked_for_whole_input_;
  lock.unlock();
  if (!plan.model) return false;

  const PixelSource photo = source_of(input, plan.input.box, plan.format);
  if (!plan.enhancer) survey(photo, input_is_whole, plan);

  GeglBuffer* output = make_output();
  std::shared_ptr<GeglBuffer> block = plan.ahead.block_with(area);
  if (!block) {
    const GeglRectangle wanted = plan.area_to_render(area);
    if (!gegl_rectangle_equal(&wanted, &area)) {
      block.reset(gegl_buffer_new(&wanted, gegl_buffer_get_format(output)), g_object_unref);
    }
    plan.render(photo, wanted, block ? block.get() : output);
    lock.lock();
    if (plan.enhancer == plan_.enhancer) plan_.ahead.note_rendered(area, block);
    lock.unlock();
  }
  if (block) gegl_buffer_copy(block.get(), &area, GEGL_ABYSS_NONE, output, &area);
  return true;
}

}  // namespace quatlight
