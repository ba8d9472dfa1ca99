#include "plugin/gimp/dialogs/comparison.h"

#include <algorithm>
#include <cmath>

#include "plugin/common/message.h"

namespace quatlight {
namespace {

constexpr int kSide = 150;

struct Panel {
  Image HeldOutPicture::*image;
  const char* caption;
  const char* help;
};

constexpr std::array<Panel, 4> kPanels = {{
    {&HeldOutPicture::dark, N_("Dark"), N_("A picture that was kept out of training")},
    {&HeldOutPicture::before, N_("Before"), N_("What the starting model makes of it")},
    {&HeldOutPicture::after, N_("After"), N_("What the new model makes of it")},
    {&HeldOutPicture::good, N_("Goal"), N_("How it should look")},
}};

void set_picture(GtkWidget* widget, const Image& picture) {
  const double scale = static_cast<double>(kSide) / std::max(picture.width, picture.height);
  const Image small = resize(picture, {std::max(1, static_cast<int>(picture.width * scale)),
                                       std::max(1, static_cast<int>(picture.height * scale))});
  GdkPixbuf* pixbuf = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, small.width, small.height);
  for (int y = 0; y < small.height; ++y) {
    guchar* out = gdk_pixbuf_get_pixels(pixbuf) + ptrdiff_t{y} * gdk_pixbuf_get_rowstride(pixbuf);
    for (int sample = 0; sample < 3 * small.width; ++sample) {
      out[sample] = std::lround(255 * std::clamp(small.at(sample % 3, sample / 3, y), 0.0F, 1.0F));
    }
  }
  gtk_image_set_from_pixbuf(GTK_IMAGE(widget), pixbuf);
  g_object_unref(pixbuf);
}

void set_score(GtkWidget* label, const Score& score) {
  gtk_label_set_text(GTK_LABEL(label),
                     message(_("{:.1f} dB\nSSIM {:.3f}"), score.psnr, score.ssim).c_str());
}

}  // namespace

Comparison::Comparison()
    : chooser_(with_tooltip(text_combo(), _("Which held-out picture is shown"))) {
  GtkWidget* panels = row(kGap);
  for (size_t index = 0; index < kPanels.size(); ++index) {
    images_[index] = with_tooltip(gtk_image_new(), _(kPanels[index].help));
    gtk_widget_set_size_request(images_[index], kSide, kSide);
    scores_[index] =
        with_tooltip(gtk_label_new(""), _("Scores on all that was held out; higher is better"));
    gtk_label_set_justify(GTK_LABEL(scores_[index]), GTK_JUSTIFY_CENTER);
    pack_stretched(panels, column(2, {gtk_label_new(_(kPanels[index].caption)), images_[index],
                                      scores_[index]}));
  }
  on(chooser_, "changed", [this] { show_chosen_picture(); });
  widget_ = column(kGap, {panels, chooser_});
  clear();
}

void Comparison::clear() {
  gtk_list_store_clear(GTK_LIST_STORE(gtk_combo_box_get_model(GTK_COMBO_BOX(chooser_))));
  for (GtkWidget* image : images_) gtk_image_clear(GTK_IMAGE(image));
  for (GtkWidget* score : scores_) gtk_label_set_text(GTK_LABEL(score), "\n");
  gtk_widget_set_sensitive(widget_, FALSE);
}

void Comparison::show(const RetrainResult& result) {
  clear();
  pictures_ = result.pictures;
  for (const HeldOutPicture& picture : pictures_) {
    gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(chooser_), shown(picture.name).c_str());
  }
  gtk_combo_box_set_active(GTK_COMBO_BOX(chooser_), 0);
  set_score(scores_[1], result.before);
  set_score(scores_[2], result.after);
  gtk_widget_set_sensitive(widget_, TRUE);
}

void Comparison::show_chosen_picture() {
  const int chosen = gtk_combo_box_get_active(GTK_COMBO_BOX(chooser_));
  if (chosen < 0) return;
  for (size_t index = 0; index < kPanels.size(); ++index) {
    set_picture(images_[index], pictures_[chosen].*kPanels[index].image);
  }
}

}  // namespace quatlight
