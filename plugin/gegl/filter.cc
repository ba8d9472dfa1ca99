#include "plugin/gegl/filter.h"

#include <atomic>
#include <exception>

#include "plugin/gegl/buffer_source.h"
#include "plugin/gegl/operation.h"

namespace quatlight {
namespace {

// GEGL's own threads, so that the host's preference for their number holds.
void gegl_for(int count, const std::function<void(int)>& task) {
  std::atomic<int> next = 0;
  std::once_flag first_failure;
  std::exception_ptr failure;
  auto work = [&] {
    try {
      for (int index = next++; index < count; index = next++) task(index);
    } catch (...) {
      next = count;
      std::call_once(first_failure, [&] { failure = std::current_exception(); });
    }
  };
  gegl_parallel_distribute(
      count, [](int, int, void* data) { (*static_cast<decltype(work)*>(data))(); }, &work);
  if (failure) std::rethrow_exception(failure);
}

// An infinite plane has no exposure to measure.
bool is_photo(const GeglRectangle& box) {
  return !gegl_rectangle_is_empty(&box) && !gegl_rectangle_is_infinite_plane(&box);
}

}  // namespace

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
  plan_.enhancer.reset();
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
    plan_.enhancer.reset();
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
  return plan_.model ? placed(box, plan_.enhancer->input_area(within(box, area))) : area;
}

bool Filter::render(GeglBuffer* input, const GeglRectangle& area,
                    const std::function<GeglBuffer*()>& make_output) {
  std::unique_lock lock(mutex_);
  update_plan();
  Plan plan = plan_;
  const bool input_is_whole = asked_for_whole_input_;
  lock.unlock();
  if (!plan.model) return false;

  const GeglRectangle& box = plan.input.box;
  const PixelSource photo = source_of(input, box, plan.format);
  if (!plan.enhancer) {
    plan.survey = std::make_shared<Survey>(survey_photo(photo, gegl_for));
    plan.enhancer = std::make_shared<Enhancer>(*plan.model, plan.options, *plan.survey);
    // If something changed meanwhile, this chunk is drawn again anyway; its survey must not last.
    lock.lock();
    if (input_is_whole && plan.input_version == plan_.input_version) {
      plan_.survey = plan.survey;
      if (plan.model == plan_.model && plan.options == plan_.options) plan_ = plan;
    }
    lock.unlock();
  }

  GeglBuffer* output = make_output();
  const auto write = [&](const Pixels& tile) { write_tile(output, box, plan.format.babl, tile); };
  plan.enhancer->render(photo, within(box, area).intersection(Rect::of(photo.size)), write,
                        gegl_for);
  return true;
}

}  // namespace quatlight
