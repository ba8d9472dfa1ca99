// The held-out error, round by round, while a model trains.
#pragma once

#include <vector>

#include "plugin/gimp/dialogs/widgets.h"

namespace quatlight {

class ErrorPlot {
 public:
  ErrorPlot();
  ErrorPlot(const ErrorPlot&) = delete;
  ErrorPlot& operator=(const ErrorPlot&) = delete;

  GtkWidget* widget() const { return area_; }
  void show(std::vector<float> errors);

 private:
  void draw(cairo_t* cairo) const;

  GtkWidget* area_;
  std::vector<float> errors_;
  std::function<void(cairo_t*)> draw_ = [this](cairo_t* cairo) { draw(cairo); };
};

}  // namespace quatlight
