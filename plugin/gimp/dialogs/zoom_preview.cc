#include "plugin/gimp/dialogs/zoom_preview.h"

#include <mutex>

#include "plugin/common/model_store.h"
#include "plugin/gimp/dialogs/widgets.h"

namespace quatlight {
namespace {

// Which of `cells` equal parts of `length` holds `position`.
int cell_of(int position, int length, int cells) {
  return static_cast<int>(int64_t{position} * cells / length);
}

// Scales tiles of 8-bit pixels to the preview's size as they arrive, so no large copy is held.
class Scaler {
 public:
  Scaler(const Rect& area, Size size, int channels)
      : area_(area),
        size_(size),
        cells_{std::min(area.width, size.width), std::min(area.height, size.height)},
        channels_(channels),
        sums_(cells_.area() * (channels + 1)) {
    for (int x = 0; x < area.width; ++x) columns_.push_back(cell_of(x, area.width, cells_.width));
  }

  void add(const Rect& tile, const guchar* pixels) {
    const std::scoped_lock lock(mutex_);
    for (int y = tile.y; y < tile.bottom(); ++y) {
      const int cell_y = cell_of(y - area_.y, area_.height, cells_.height);
      for (int x = tile.x; x < tile.right(); ++x) {
        uint32_t* sum = sums_at(columns_[x - area_.x], cell_y);
        for (int channel = 0; channel < channels_; ++channel) sum[channel] += *pixels++;
        ++sum[channels_];
      }
    }
  }

  std::vector<guchar> picture() {
    std::vector<guchar> pixels;
    for (int y = 0; y < size_.height; ++y) {
      for (int x = 0; x < size_.width; ++x) {
        const uint32_t* sum =
            sums_at(cell_of(x, size_.width, cells_.width), cell_of(y, size_.height, cells_.height));
        const uint32_t count = sum[channels_];
        for (int channel = 0; channel < channels_; ++channel) {
          pixels.push_back((sum[channel] + count / 2) / count);
        }
      }
    }
    return pixels;
  }

 private:
  uint32_t* sums_at(int x, int y) {
    return &sums_[(ptrdiff_t{y} * cells_.width + x) * (channels_ + 1)];
  }

  Rect area_;
  Size size_;
  Size cells_;
  int channels_;
  std::vector<uint32_t> sums_;  // each cell's channels, then its number of pixels
  std::vector<int> columns_;
  std::mutex mutex_;
};

Rect visible_area(GimpPreview* preview, Size size) {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;
  gimp_preview_untransform(preview, 0, 0, &left, &top);
  gimp_preview_untransform(preview, size.width, size.height, &right, &bottom);
  return {left, top, std::max(1, right - left), std::max(1, bottom - top)};
}

// The theme asks for the photo's shape, but at a size too small to judge it by.
void enlarge(GtkWidget* area) {
  constexpr Size kRoom = {480, 320};
  Size size;
  gtk_widget_get_size_request(area, &size.width, &size.height);
  if (size.width <= 0 || size.height <= 0) return;
  if (size.width >= kRoom.width || size.height >= kRoom.height) return;
  gtk_widget_set_size_request(area, std::min(kRoom.width, size.width * kRoom.height / size.height),
                              std::min(kRoom.height, size.height * kRoom.width / size.width));
}

// GIMP's preview takes the drawable's channels in 8-bit sRGB.
const Babl* display_format(const Babl* stored) {
  const bool alpha = babl_format_has_alpha(stored) != 0;
  if ((babl_get_model_flags(stored) & BABL_MODEL_FLAG_GRAY) != 0) {
    return babl_format(alpha ? "Y'A u8" : "Y' u8");
  }
  return babl_format(alpha ? "R'G'B'A u8" : "R'G'B' u8");
}

}  // namespace

ZoomPreview::ZoomPreview(GtkWidget* widget, Drawable drawable)
    : widget_(widget), photo_(buffer_of(drawable)) {
  GtkWidget* area = gimp_preview_get_area(GIMP_PREVIEW(widget_));
  on(area, "notify::width-request", [area] { enlarge(area); });
  enlarge(area);
  on(widget_, "invalidated", [this] { draw(); });
}

void ZoomPreview::pack_with(GtkWidget* box, GtkWidget* controls) {
  pack_stretched(box, widget_);
  pack(box, controls);
}

void ZoomPreview::show(const std::string& model, const Options& options) {
  options_ = options;
  gimp_preview_invalidate(GIMP_PREVIEW(widget_));
  if (model_ && model == model_name_) return;
  model_.reset();
  model_ = load_model(model).model;
  model_name_ = model;
}

void ZoomPreview::draw() {
  GimpPreview* preview = GIMP_PREVIEW(widget_);
  Size size;
  gimp_preview_get_size(preview, &size.width, &size.height);
  const Rect area = visible_area(preview, size).intersection(Rect::of(photo_.size()));
  if (!model_ || area.empty() || size.area() <= 0) return gimp_preview_draw(preview);

  const Babl* format = display_format(photo_.stored_format());
  const Conversion convert(photo_.working_babl(), format);
  const int channels = babl_format_get_n_components(format);
  Scaler scaler(area, size, channels);
  photo_.render(*model_, options_, area, [&](const Pixels& tile) {
    std::vector<guchar> pixels(static_cast<size_t>(tile.area.width) * channels);
    for (int y = tile.area.y; y < tile.area.bottom(); ++y) {
      convert(tile.at(tile.area.x, y), reinterpret_cast<std::byte*>(pixels.data()),
              tile.area.width);
      scaler.add({tile.area.x, y, tile.area.width, 1}, pixels.data());
    }
  });

  const std::vector<guchar> picture = scaler.picture();
  if (babl_format_is_palette(photo_.stored_format()) != 0) {
    gimp_preview_area_draw(GIMP_PREVIEW_AREA(gimp_preview_get_area(preview)), 0, 0, size.width,
                           size.height, channels == 4 ? GIMP_RGBA_IMAGE : GIMP_RGB_IMAGE,
                           picture.data(), size.width * channels);
  } else {
    gimp_preview_draw_buffer(preview, picture.data(), size.width * channels);
  }
}

}  // namespace quatlight
