#include "plugin/common/message.h"
#include "plugin/gimp/dialogs/dialogs.h"
#include "plugin/gimp/dialogs/form.h"
#include "plugin/gimp/dialogs/job_panel.h"
#include "plugin/gimp/parameters.h"

namespace quatlight {
namespace {

void run_batch(const Arguments& arguments, const Dialog& dialog, GtkWidget* controls,
               JobPanel& panel) {
  const std::filesystem::path input = path_argument(arguments, kInputOption);
  const std::filesystem::path output = path_argument(arguments, kOutputOption);
  const BatchSettings settings = batch_settings(arguments);
  BatchObserver observer;
  observer.file_done = [&](const FileReport& report) {
    if (report.outcome == Outcome::failed) panel.add_line(report.message);
  };
  observer.keep_going = [&](const BatchProgress& progress) {
    return panel.set_progress(progress.fraction, progress.text());
  };
  panel.run({controls, dialog.button(GTK_RESPONSE_OK)}, [&] {
    panel.add_line(enhance_into_folder({input}, output, settings, observer).text());
  });
}

}  // namespace

bool run_batch_dialog(Arguments& arguments) {
  // Consent to overwrite is given for one run; it is not carried over to the next folder.
  arguments.set(kOverwriteOption, false);
  Form form(arguments);
  Dialog dialog(_("Brighten Low Light (Batch)"), "quatlight-batch",
                {{_("_Close"), GTK_RESPONSE_CANCEL, _("Stop the batch, or close this window")},
                 {_("_Start"), GTK_RESPONSE_OK, _("Enhance the photos")}});
  JobPanel panel(dialog);

  GtkWidget* quality = form.slider(kQualityOption, 0);
  form.on_change([&] {
    const std::string format = arguments.text(kFormatOption);
    gtk_widget_set_sensitive(quality, static_cast<gboolean>(format != "png" && format != "tiff"));
  });
  GtkWidget* controls = column(
      kSectionGap,
      {section(_("Folders"), column(kGap, {form.folder(kInputOption), form.folder(kOutputOption),
                                           form.toggle(kRecursiveOption)})),
       section(_("Filter"), form.filter_controls()),
       section(_("Files"), column(kGap, {form.choice(format_parameter()), quality,
                                         form.toggle(kOverwriteOption)}))});
  GtkWidget* content = column(kSectionGap, {controls, panel.progress_bar()});
  pack_stretched(content, panel.report());
  gtk_window_set_default_size(GTK_WINDOW(dialog.widget()), 460, -1);
  dialog.set_content(content);
  form.refresh();

  bool ran = false;
  while (dialog.run() == GTK_RESPONSE_OK) {
    reporting_errors(dialog.widget(), [&] {
      run_batch(arguments, dialog, controls, panel);
      ran = true;
    });
  }
  return ran;
}

}  // namespace quatlight
