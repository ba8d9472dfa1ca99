#include "plugin/gimp/host.h"

#include "plugin/common/message.h"
#include "plugin/common/model_store.h"
#include "plugin/gegl/buffer_source.h"
#include "plugin/gegl/operation.h"
#include "plugin/gimp/at_exit.h"
#include "plugin/gimp/dialogs/widgets.h"
#include "plugin/gimp/dialogs/zoom_preview.h"

namespace quatlight {
namespace {

void check(bool succeeded) {
  if (!succeeded) throw Error(gimp_get_pdb_error());
}

// GIMP 2.10 calls every format sRGB, and leaves it to the profile to say what the numbers mean.
const Babl* true_format(Drawable drawable) {
  const Babl* stored = gimp_drawable_get_format(drawable.id);
  if (!gimp_item_is_layer(drawable.id) || gimp_drawable_is_indexed(drawable.id)) return stored;
  GimpColorProfile* profile = gimp_image_get_color_profile(gimp_item_get_image(drawable.id));
  if (profile == nullptr) return stored;
  gsize size = 0;
  const guint8* icc = gimp_color_profile_get_icc_profile(profile, &size);
  const char* objection = nullptr;
  const Babl* space =
      babl_space_from_icc(reinterpret_cast<const char*>(icc), static_cast<int>(size),
                          BABL_ICC_INTENT_RELATIVE_COLORIMETRIC, &objection);
  g_object_unref(profile);
  if (space == nullptr) return stored;  // a profile made of tables: GIMP 3 does the same
  const std::string encoding = message(
      "{}{} {}", gimp_drawable_is_gray(drawable.id) ? "Y'" : "R'G'B'",
      babl_format_has_alpha(stored) ? "A" : "", babl_get_name(babl_format_get_type(stored, 0)));
  return babl_format_with_space(encoding.c_str(), space);
}

// A group has no pixels of its own to change, so a merged copy takes its place on the canvas.
Drawable stand_in_for_group(int image, int group) {
  const int copy = gimp_layer_copy(group);
  check(gimp_image_insert_layer(image, copy, gimp_item_get_parent(group),
                                gimp_image_get_item_position(image, group)));
  const int merged = gimp_image_merge_layer_group(image, copy);
  check(merged != -1);
  gimp_item_set_visible(group, FALSE);
  return {merged};
}

void enhance_pixels(Drawable drawable, const Model& model, const Options& options) {
  constexpr int kBandHeight = 512;  // between reports of progress
  Rect area;
  if (!gimp_drawable_mask_intersect(drawable.id, &area.x, &area.y, &area.width, &area.height))
    return;
  BufferPhoto photo(buffer_of(drawable));
  std::shared_ptr<GeglBuffer> shadow(gimp_drawable_get_shadow_buffer(drawable.id), g_object_unref);
  gegl_buffer_set_format(shadow.get(), photo.stored_format());
  gimp_progress_init(_(kOperationTitle));
  for (int y = area.y; y < area.bottom(); y += kBandHeight) {
    const Rect band = area.intersection({area.x, y, area.width, kBandHeight});
    photo.render(model, options, band, [&](const Pixels& tile) {
      write_tile(shadow.get(), {}, photo.working_babl(), tile);
    });
    gimp_progress_update(static_cast<double>(band.bottom() - area.y) / area.height);
  }
  shadow.reset();  // sends the last tiles to GIMP
  check(gimp_drawable_merge_shadow(drawable.id, TRUE));
  gimp_drawable_update(drawable.id, area.x, area.y, area.width, area.height);
}

}  // namespace

bool exists(Drawable drawable) { return gimp_item_is_valid(drawable.id); }

std::string name_of(Drawable drawable) {
  g_autofree char* name = gimp_item_get_name(drawable.id);
  return shown(name);
}

bool is_locked(Drawable drawable) { return gimp_item_get_lock_content(drawable.id); }

bool is_selected_anywhere(Drawable drawable) {
  Rect area;
  return gimp_drawable_mask_intersect(drawable.id, &area.x, &area.y, &area.width, &area.height);
}

std::vector<Drawable> layers_beside(Drawable drawable) {
  int count = 0;
  g_autofree int* images = gimp_image_list(&count);
  if (count == 0) return {};
  g_autofree int* ids = gimp_image_get_layers(
      exists(drawable) ? gimp_item_get_image(drawable.id) : images[0], &count);
  std::vector<Drawable> layers(count);
  for (int index = 0; index < count; ++index) layers[index].id = ids[index];
  return layers;
}

GeglBuffer* buffer_of(Drawable drawable) {
  GeglBuffer* buffer = gimp_drawable_get_buffer(drawable.id);
  gegl_buffer_set_format(buffer, true_format(drawable));
  return buffer;
}

PixelSource snapshot_of(Drawable layer) { return BufferPhoto(buffer_of(layer)).copy(); }

void apply_filter(Drawable drawable, const std::string& model, const Options& options) {
  const StoredModel stored = load_model(model);
  if (options.strength == 0) return;
  const int image = gimp_item_get_image(drawable.id);
  gimp_image_undo_group_start(image);
  const AtExit end_group([image] { gimp_image_undo_group_end(image); });
  if (gimp_drawable_is_indexed(drawable.id)) check(gimp_image_convert_rgb(image));
  if (gimp_item_is_group(drawable.id)) drawable = stand_in_for_group(image, drawable.id);
  enhance_pixels(drawable, stored.model, options);
}

std::unique_ptr<Preview> make_preview(Drawable drawable) {
  return std::make_unique<ZoomPreview>(gimp_zoom_preview_new_from_drawable_id(drawable.id),
                                       drawable);
}

void start_user_interface() { gimp_ui_init("quatlight", TRUE); }

GtkWidget* new_layer_combo() { return gimp_layer_combo_box_new(nullptr, nullptr); }

void on_draw(GtkWidget* area, Draw* draw) {
  const auto expose = [](GtkWidget* widget, GdkEvent* /*event*/, const Draw* paint) -> gboolean {
    cairo_t* cairo = gdk_cairo_create(gtk_widget_get_window(widget));
    gdk_cairo_set_source_color(cairo, &gtk_widget_get_style(widget)->fg[GTK_STATE_NORMAL]);
    (*paint)(cairo);
    cairo_destroy(cairo);
    return TRUE;
  };
  g_signal_connect(area, "expose-event", G_CALLBACK(+expose), draw);
}

}  // namespace quatlight
