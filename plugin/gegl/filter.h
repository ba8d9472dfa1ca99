// The state of one node: its settings, and the survey and enhancer that it keeps between chunks.
// Any thread may call it. A render holds no lock, and finishes with the settings it began with.
#pragma once

#include <gegl.h>

#include <cstdint>
#include <memory>
#include <mutex>

#include "core/inference/enhancer.h"
#include "plugin/common/colour.h"
#include "plugin/gegl/chosen_model.h"
#include "plugin/gegl/read_ahead.h"

namespace quatlight {

struct FilterSettings {
  Options options;
  ChosenModel model;
};

struct FilterInput {
  GeglNode* node = nullptr;
  GeglRectangle box{};
  const Babl* format = nullptr;
};

class Filter {
 public:
  // Calls `use(settings)` under the lock.
  template <typename Use>
  void with_settings(const Use& use) {
    const std::scoped_lock lock(mutex_);
    use(settings_);
  }

  // The survey is kept unless this is another input than before.
  void set_input(const FilterInput& input);
  // Returns the part of the output that changes with it, which is all of it.
  GeglRectangle input_changed();

  GeglRectangle required_input(const GeglRectangle& area);

  // Returns false, without calling `make_output`, if the input is the result.
  bool render(GeglBuffer* input, const GeglRectangle& area,
              const std::function<GeglBuffer*()>& make_output);

 private:
  // What renders the current input with the current settings. It is copied out from under the lock.
  struct Plan {
    FilterInput input;
    WorkingFormat format;
    uint64_t input_version = 0;
    std::shared_ptr<const Survey> survey;
    Options options;
    std::shared_ptr<const Model> model;        // null if the input passes through
    std::shared_ptr<const Enhancer> enhancer;  // null until the input is surveyed
    ReadAhead ahead;                           // of that enhancer

    void drop_enhancer();
    GeglRectangle area_to_render(const GeglRectangle& area) const;
    void render(const PixelSource& photo, const GeglRectangle& area, GeglBuffer* output) const;
  };

  void survey(const PixelSource& photo, bool is_whole, Plan& plan);
  void forget_survey();
  void update_plan();
  void warn_of_missing_model();

  std::mutex mutex_;
  FilterSettings settings_;
  Plan plan_;
  bool asked_for_whole_input_ = false;
  std::string last_warning_;
};

}  // namespace quatlight
