// All that differs between GIMP 2.10 and GIMP 3. gimp2/ and gimp3/ each define it.
#pragma once

#include <gegl.h>
#include <gtk/gtk.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/image/pixels.h"
#include "plugin/gimp/arguments.h"

namespace quatlight {

bool exists(Drawable drawable);
std::string name_of(Drawable drawable);
bool is_locked(Drawable drawable);
bool is_selected_anywhere(Drawable drawable);
// From the top down, in the drawable's image or else in the image opened last.
std::vector<Drawable> layers_beside(Drawable drawable);

// Its format states the image's profile. The caller owns it.
GeglBuffer* buffer_of(Drawable drawable);
// A copy of the layer with its filters applied.
PixelSource snapshot_of(Drawable layer);

// One undo step. An indexed image becomes RGB, since its palette holds only the dark colours.
void apply_filter(Drawable drawable, const std::string& model, const Options& options);

class Preview {
 public:
  virtual ~Preview() = default;
  // Packs the controls into the box, with whatever the preview puts above or below them.
  virtual void pack_with(GtkWidget* box, GtkWidget* controls) = 0;
  virtual void show(const std::string& model, const Options& options) = 0;
  // Leaves the image as it was, and forgets the model, until the next show().
  virtual void hide() = 0;
};
std::unique_ptr<Preview> make_preview(Drawable drawable);

void start_user_interface();
GtkWidget* new_layer_combo();
// `draw`, which is borrowed, gets the theme's text colour as its source.
using Draw = std::function<void(cairo_t*)>;
void on_draw(GtkWidget* area, Draw* draw);

}  // namespace quatlight
