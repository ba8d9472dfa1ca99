#include "plugin/gimp/host.h"

#include <utility>

#include "plugin/common/message.h"
#include "plugin/common/model_store.h"
#include "plugin/gegl/operation.h"
#include "plugin/gimp/at_exit.h"
#include "plugin/gimp/dialogs/widgets.h"
#include "plugin/gimp/dialogs/zoom_preview.h"

namespace quatlight {
namespace {

GimpItem* item_of(Drawable drawable) { return gimp_item_get_by_id(drawable.id); }
GimpDrawable* handle_of(Drawable drawable) { return gimp_drawable_get_by_id(drawable.id); }
GimpImage* image_of(Drawable drawable) { return gimp_item_get_image(item_of(drawable)); }

// The layer at the same place in a copy of its image.
GimpItem* twin_of(GimpItem* layer, GimpImage* copy) {
  const int position = gimp_image_get_item_position(gimp_item_get_image(layer), layer);
  GimpItem* parent = gimp_item_get_parent(layer);
  g_autofree GimpItem** siblings = parent != nullptr
                                       ? gimp_item_get_children(twin_of(parent, copy))
                                       : reinterpret_cast<GimpItem**>(gimp_image_get_layers(copy));
  return siblings[position];
}

GimpDrawableFilter* new_filter(Drawable drawable) {
  GimpDrawableFilter* filter =
      gimp_drawable_filter_new(handle_of(drawable), kOperationName, _(kOperationTitle));
  if (filter == nullptr) {
    fail(_("GIMP did not find the operation {}; install Quatlight again and restart GIMP"),
         kOperationName);
  }
  return filter;
}

void configure(GimpDrawableFilter* filter, const std::string& model, const Options& options) {
  g_object_set(gimp_drawable_filter_get_config(filter), kModeOption.name, mode_nick(options.mode),
               kModelOption.name, model.c_str(), kStrengthOption.name, double{options.strength},
               kDenoiseOption.name, double{options.denoise}, nullptr);
}

// A filter on the layer itself, which comes and goes without a trace in the undo history.
class CanvasPreview : public Preview {
 public:
  explicit CanvasPreview(Drawable layer)
      : layer_(layer),
        toggle_(with_tooltip(gtk_check_button_new_with_mnemonic(_("_Preview")),
                             _("Show the result on the canvas"))) {
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(toggle_), TRUE);
    on(toggle_, "toggled", [this] { update_soon(); });
  }
  CanvasPreview(const CanvasPreview&) = delete;
  CanvasPreview& operator=(const CanvasPreview&) = delete;
  ~CanvasPreview() override { CanvasPreview::hide(); }

  void pack_with(GtkWidget* box, GtkWidget* controls) override {
    pack(box, controls);
    pack(box, toggle_);
  }

  void show(const std::string& model, const Options& options) override {
    options_ = options;
    update_soon();
    // The operation would only pass the photo through; this says why.
    if (model != std::exchange(model_, model)) load_model(model);
  }

  void hide() override {
    g_clear_handle_id(&pending_, g_source_remove);
    GimpDrawableFilter* filter = std::exchange(filter_, nullptr);
    if (filter == nullptr || !exists(layer_) || !gimp_drawable_filter_is_valid(filter)) return;
    without_trace([&] { gimp_drawable_filter_delete(filter); });
    gimp_displays_flush();
  }

 private:
  // A dragged slider's events are all handled before GIMP is asked to draw.
  void update_soon() {
    if (pending_ != 0) return;
    pending_ = g_idle_add(
        [](void* data) -> gboolean {
          auto* self = static_cast<CanvasPreview*>(data);
          self->pending_ = 0;
          reporting_errors(self->toggle_, [self] { self->update(); });
          return G_SOURCE_REMOVE;
        },
        this);
  }

  void update() {
    if (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(toggle_)) || !exists(layer_)) return hide();
    const bool is_new = filter_ == nullptr || !gimp_drawable_filter_is_valid(filter_);
    if (is_new) filter_ = new_filter(layer_);
    configure(filter_, model_, options_);
    if (is_new) {
      without_trace([&] { gimp_drawable_append_filter(handle_of(layer_), filter_); });
    } else {
      gimp_drawable_filter_update(filter_);
    }
    gimp_displays_flush();
  }

  // Undo is frozen only for the moment, since the user may go on editing beside the dialog.
  void without_trace(const std::function<void()>& change) const {
    GimpImage* image = image_of(layer_);
    const bool was_saved = !gimp_image_is_dirty(image);
    gimp_image_undo_freeze(image);
    change();
    gimp_image_undo_thaw(image);
    if (was_saved) gimp_image_clean_all(image);
  }

  Drawable layer_;
  GtkWidget* toggle_;
  GimpDrawableFilter* filter_ = nullptr;
  guint pending_ = 0;
  std::string model_;
  Options options_;
};

}  // namespace

bool exists(Drawable drawable) { return gimp_item_id_is_valid(drawable.id); }

std::string name_of(Drawable drawable) {
  g_autofree char* name = gimp_item_get_name(item_of(drawable));
  return shown(name);
}

bool is_locked(Drawable drawable) { return gimp_item_get_lock_content(item_of(drawable)); }

bool is_selected_anywhere(Drawable drawable) {
  Rect area;
  return gimp_drawable_mask_intersect(handle_of(drawable), &area.x, &area.y, &area.width,
                                      &area.height);
}

std::vector<Drawable> layers_beside(Drawable drawable) {
  g_autofree GimpImage** images = gimp_get_images();
  if (images[0] == nullptr) return {};
  g_autofree GimpLayer** handles =
      gimp_image_get_layers(exists(drawable) ? image_of(drawable) : images[0]);
  std::vector<Drawable> layers;
  for (GimpLayer** layer = handles; *layer != nullptr; ++layer) {
    layers.push_back({gimp_item_get_id(GIMP_ITEM(*layer))});
  }
  return layers;
}

GeglBuffer* buffer_of(Drawable drawable) { return gimp_drawable_get_buffer(handle_of(drawable)); }

// A layer's buffer lacks its filters, so they are merged in a copy of the image.
PixelSource snapshot_of(Drawable layer) {
  // The copy would lack it, and so number the layers differently.
  if (gimp_image_get_floating_sel(image_of(layer)) != nullptr) {
    fail(_("anchor the floating selection first"));
  }
  GimpImage* copy = gimp_image_duplicate(image_of(layer));
  const AtExit delete_copy([copy] { gimp_image_delete(copy); });
  gimp_selection_none(copy);
  GimpItem* twin = twin_of(item_of(layer), copy);
  if (gimp_item_is_group(twin)) twin = GIMP_ITEM(gimp_group_layer_merge(GIMP_GROUP_LAYER(twin)));
  gimp_drawable_merge_filters(GIMP_DRAWABLE(twin));
  return BufferPhoto(gimp_drawable_get_buffer(GIMP_DRAWABLE(twin))).copy();
}

void apply_filter(Drawable drawable, const std::string& model, const Options& options) {
  load_model(model);  // the operation has no way to fail
  GimpDrawableFilter* filter = new_filter(drawable);
  configure(filter, model, options);
  GimpImage* image = image_of(drawable);
  gimp_image_undo_group_start(image);
  if (gimp_drawable_is_indexed(handle_of(drawable))) gimp_image_convert_rgb(image);
  // Masks and channels cannot hold filters.
  if (gimp_item_is_layer(item_of(drawable))) {
    gimp_drawable_append_filter(handle_of(drawable), filter);
  } else {
    gimp_drawable_merge_filter(handle_of(drawable), filter);
  }
  const bool applied = gimp_pdb_get_last_status(gimp_get_pdb()) == GIMP_PDB_SUCCESS;
  const std::string objection = gimp_pdb_get_last_error(gimp_get_pdb());
  gimp_image_undo_group_end(image);
  if (!applied) throw Error(objection);
}

std::unique_ptr<Preview> make_preview(Drawable drawable) {
  if (gimp_item_is_layer(item_of(drawable))) return std::make_unique<CanvasPreview>(drawable);
  return std::make_unique<ZoomPreview>(gimp_zoom_preview_new_from_drawable(handle_of(drawable)),
                                       drawable);
}

void start_user_interface() { gimp_ui_init("quatlight"); }

GtkWidget* new_layer_combo() { return gimp_layer_combo_box_new(nullptr, nullptr, nullptr); }

void on_draw(GtkWidget* area, Draw* draw) {
  const auto handler = [](GtkWidget* widget, cairo_t* cairo, const Draw* paint) -> gboolean {
    GdkRGBA colour;
    gtk_style_context_get_color(gtk_widget_get_style_context(widget),
                                gtk_widget_get_state_flags(widget), &colour);
    gdk_cairo_set_source_rgba(cairo, &colour);
    (*paint)(cairo);
    return TRUE;
  };
  g_signal_connect(area, "draw", G_CALLBACK(+handler), draw);
}

}  // namespace quatlight
