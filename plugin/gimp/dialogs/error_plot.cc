#include "plugin/gimp/dialogs/error_plot.h"

#include <algorithm>

#include "plugin/common/message.h"
#include "plugin/gimp/host.h"

namespace quatlight {
namespace {

constexpr int kHeight = 110;
constexpr double kAxisWidth = 40;
constexpr double kMargin = 9;

// Its right edge is at `right`, and its middle at `middle`.
void draw_text(GtkWidget* area, cairo_t* cairo, const std::string& text, double right,
               double middle) {
  PangoLayout* layout = gtk_widget_create_pango_layout(area, text.c_str());
  int width = 0;
  int height = 0;
  pango_layout_get_pixel_size(layout, &width, &height);
  cairo_move_to(cairo, right - width, middle - height / 2.0);
  pango_cairo_show_layout(cairo, layout);
  cairo_new_path(cairo);
  g_object_unref(layout);
}

}  // namespace

ErrorPlot::ErrorPlot()
    : area_(with_tooltip(gtk_drawing_area_new(),
                         _("The error on pictures that are kept out of training, in 8-bit levels, "
                           "after each round; lower is better"))) {
  gtk_widget_set_size_request(area_, -1, kHeight);
  on_draw(area_, &draw_);
}

void ErrorPlot::show(std::vector<float> errors) {
  errors_ = std::move(errors);
  gtk_widget_queue_draw(area_);
}

void ErrorPlot::draw(cairo_t* cairo) const {
  GtkAllocation size;
  gtk_widget_get_allocation(area_, &size);
  const double right = size.width - kMargin;
  const double bottom = size.height - kMargin + 0.5;
  cairo_set_line_width(cairo, 1);
  cairo_move_to(cairo, kAxisWidth + 0.5, kMargin);
  cairo_line_to(cairo, kAxisWidth + 0.5, bottom);
  cairo_line_to(cairo, right, bottom);
  cairo_stroke(cairo);
  draw_text(area_, cairo, "0", kAxisWidth - kGap, bottom);
  if (errors_.empty()) return;

  const double top = std::max(std::ranges::max(errors_), 0.1F);
  draw_text(area_, cairo, message("{:.1f}", top), kAxisWidth - kGap, kMargin);
  draw_text(area_, cairo, message(_("Lowest error: {:.1f} levels"), std::ranges::min(errors_)),
            right, errors_.back() > top / 2 ? bottom - 2 * kMargin : 2 * kMargin);
  const double step = (right - kAxisWidth) / std::max<double>(4, std::ssize(errors_) - 1);
  double x = kAxisWidth;
  for (const float error : errors_) {
    cairo_line_to(cairo, x, bottom - (bottom - kMargin) * error / top);
    x += step;
  }
  cairo_set_source_rgb(cairo, 0.96, 0.55, 0.13);  // readable on light and dark themes
  cairo_set_line_width(cairo, 2);
  cairo_stroke(cairo);
}

}  // namespace quatlight
