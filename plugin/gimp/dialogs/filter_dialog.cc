#include "plugin/common/message.h"
#include "plugin/gegl/operation.h"
#include "plugin/gimp/dialogs/dialogs.h"
#include "plugin/gimp/dialogs/form.h"
#include "plugin/gimp/host.h"
#include "plugin/gimp/parameters.h"

namespace quatlight {

bool run_filter_dialog(Arguments& arguments, Drawable drawable) {
  constexpr int kReset = 1;
  Form form(arguments);
  Dialog dialog(_(kOperationTitle), "quatlight-filter",
                {{_("_Reset"), kReset, _("Go back to the default settings")},
                 {_("_Cancel"), GTK_RESPONSE_CANCEL, _("Leave the image as it was")},
                 {_("_OK"), GTK_RESPONSE_OK, _("Apply the filter")}});

  GtkWidget* train = with_tooltip(gtk_button_new_with_mnemonic(_("_Train…")),
                                  _("Make a model from your own photos or edits"));
  GtkWidget* content = column(kSectionGap);
  const std::unique_ptr<Preview> preview = make_preview(drawable);
  preview->pack_with(content, form.filter_controls(train));
  dialog.set_content(content);
  form.on_change([&] { preview->show(arguments.text(kModelOption), filter_options(arguments)); });

  Arguments training(training_parameters());
  on(train, "clicked", [&] {
    preview->hide();
    gtk_widget_set_sensitive(dialog.widget(), FALSE);
    training.set(kStartOption, arguments.text(kModelOption));
    if (run_training_dialog(training, drawable)) {
      arguments.set(kModelOption, training.text(kNameOption));
    }
    gtk_widget_set_sensitive(dialog.widget(), TRUE);
    form.refresh();
  });

  while (true) {
    reporting_errors(nullptr, [&] { form.refresh(); });
    const int response = dialog.run();
    if (response != kReset) return response == GTK_RESPONSE_OK;
    arguments = Arguments(filter_parameters());
  }
}

}  // namespace quatlight
