// A zoomable preview inside the dialog, for wherever the canvas cannot show one. It reduces the
// full-size result, so its exposure and noise are the result's own.
#pragma once

#include "plugin/gimp/buffer_photo.h"
#include "plugin/gimp/host.h"

namespace quatlight {

class ZoomPreview : public Preview {
 public:
  // `widget` is a GimpZoomPreview of the drawable.
  ZoomPreview(GtkWidget* widget, Drawable drawable);

  void pack_with(GtkWidget* box, GtkWidget* controls) override;
  void show(const std::string& model, const Options& options) override;
  void hide() override { model_.reset(); }

 private:
  void draw();

  GtkWidget* widget_;
  BufferPhoto photo_;
  std::optional<Model> model_;
  std::string model_name_;
  Options options_;
};

}  // namespace quatlight
