// Labelled controls that edit a procedure's arguments, with their help as tooltips.
#pragma once

#include <memory>

#include "plugin/gimp/arguments.h"
#include "plugin/gimp/dialogs/widgets.h"

namespace quatlight {

// Each control comes as a row, for the caller to place. A form must outlive its rows.
class Form {
 public:
  explicit Form(Arguments& arguments) : arguments_(arguments) {}

  GtkWidget* choice(const Parameter& parameter);
  GtkWidget* model(const OptionText& option);
  GtkWidget* slider(const NumberOption& option, int digits);
  GtkWidget* number(const NumberOption& option, int digits);
  GtkWidget* toggle(const OptionText& option);
  GtkWidget* text(const OptionText& option);
  GtkWidget* folder(const OptionText& option);
  GtkWidget* layer(const OptionText& option);

  // The filter's four options. `beside_model`, if any, goes at the end of the model's row.
  GtkWidget* filter_controls(GtkWidget* beside_model = nullptr);

  // Called after each edit, and after refresh().
  void on_change(std::function<void()> action) { listeners_.push_back(std::move(action)); }
  // Shows the arguments as they are now, and lists the models anew.
  void refresh();

 private:
  GtkWidget* labelled(const OptionText& option, GtkWidget* control);
  GtkAdjustment* adjustment(const NumberOption& option, int digits);
  void edit(const OptionText& option, Value value);

  Arguments& arguments_;
  std::shared_ptr<GtkSizeGroup> labels_;
  std::vector<std::function<void()>> refreshers_;
  std::vector<std::function<void()>> listeners_;
  bool refreshing_ = false;
};

}  // namespace quatlight
