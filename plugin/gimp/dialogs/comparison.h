// Before and after, on pictures that were kept out of training, with both scores.
#pragma once

#include <array>

#include "core/training/retrain.h"
#include "plugin/gimp/dialogs/widgets.h"

namespace quatlight {

class Comparison {
 public:
  Comparison();
  Comparison(const Comparison&) = delete;
  Comparison& operator=(const Comparison&) = delete;

  GtkWidget* widget() const { return widget_; }
  void show(const RetrainResult& result);
  void clear();

 private:
  void show_chosen_picture();

  GtkWidget* widget_;
  GtkWidget* chooser_;
  std::array<GtkWidget*, 4> images_{};
  std::array<GtkWidget*, 4> scores_{};
  std::vector<HeldOutPicture> pictures_;
};

}  // namespace quatlight
