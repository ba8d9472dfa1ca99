#include <optional>

#include "plugin/common/message.h"
#include "plugin/common/model_store.h"
#include "plugin/gimp/dialogs/comparison.h"
#include "plugin/gimp/dialogs/dialogs.h"
#include "plugin/gimp/dialogs/error_plot.h"
#include "plugin/gimp/dialogs/form.h"
#include "plugin/gimp/dialogs/job_panel.h"
#include "plugin/gimp/host.h"
#include "plugin/gimp/parameters.h"

namespace quatlight {
namespace {

constexpr int kTrain = 1;
constexpr int kSave = GTK_RESPONSE_OK;

// An edit is usually a copy that lies above the photo.
void suggest_layers(Arguments& arguments, Drawable dark) {
  const std::vector<Drawable> layers = layers_beside(dark);
  if (layers.empty()) return;
  const bool below_top = std::ranges::find(layers, dark.id, &Drawable::id) != layers.end() &&
                         dark.id != layers.front().id;
  arguments.set(kDarkLayerOption, below_top ? dark : layers.back());
  arguments.set(kGoodLayerOption, layers.front());
}

class TrainingDialog {
 public:
  explicit TrainingDialog(Arguments& arguments);
  bool run();

 private:
  GtkWidget* source_controls();
  GtkWidget* method_controls();
  void train();
  bool save();

  Arguments& arguments_;
  Form form_;
  Dialog dialog_;
  JobPanel panel_;
  ErrorPlot plot_;
  Comparison comparison_;
  GtkWidget* settings_;
  std::optional<Model> trained_;
};

TrainingDialog::TrainingDialog(Arguments& arguments)
    : arguments_(arguments),
      form_(arguments),
      dialog_(_("Train Low Light Model"), "quatlight-train",
              {{_("_Cancel"), GTK_RESPONSE_CANCEL, _("Stop training, or close without saving")},
               {_("T_rain"), kTrain, _("Train a new model; nothing is saved yet")},
               {_("_Save"), kSave, _("Add the new model to the filter's list")}}),
      panel_(dialog_),
      settings_(column(kSectionGap, {section(_("Examples"), source_controls()),
                                     section(_("Training"), method_controls())})) {
  GtkWidget* left =
      column(kSectionGap, {settings_, section(_("New model"), form_.text(kNameOption))});
  pack_stretched(left, panel_.report());
  GtkWidget* outcome = column(kGap);
  pack_stretched(outcome, plot_.widget());
  pack(outcome, panel_.progress_bar());
  pack(outcome, comparison_.widget());
  GtkWidget* content = row(2 * kSectionGap, {left});
  pack_stretched(content, section(_("Result"), outcome));
  dialog_.set_content(content);
  form_.refresh();
}

GtkWidget* TrainingDialog::source_controls() {
  GtkWidget* dark_folder = form_.folder(kDarkFolderOption);
  GtkWidget* good_folder = form_.folder(kGoodFolderOption);
  GtkWidget* layers = column(kGap, {form_.layer(kDarkLayerOption), form_.layer(kGoodLayerOption)});
  form_.on_change([=, this] {
    const std::string source = arguments_.text(kSourceOption);
    set_shown(dark_folder, source == kPairsSource.nick);
    set_shown(good_folder, source != kLayersSource.nick);
    set_shown(layers, source == kLayersSource.nick);
  });
  return column(kGap, {form_.choice(source_parameter()), dark_folder, good_folder, layers});
}

GtkWidget* TrainingDialog::method_controls() {
  GtkWidget* minutes = form_.number(kMinutesOption, 1);
  form_.on_change([=, this] {
    gtk_widget_set_sensitive(minutes, static_cast<gboolean>(arguments_.flag(kThoroughOption)));
  });
  return column(kGap, {form_.model(kStartOption), form_.toggle(kThoroughOption), minutes});
}

void TrainingDialog::train() {
  const RetrainSettings settings = training_settings(arguments_);
  const TrainingSource source = training_source(arguments_);
  const std::string start = arguments_.text(kStartOption);
  const ParallelFor parallel_for = threaded_for(thread_count());
  trained_.reset();
  comparison_.clear();
  plot_.show({});

  TrainingObserver observer;
  observer.left_out = [this](const std::string& line) { panel_.add_line(line); };
  observer.keep_going = [this](const TrainingProgress& progress) {
    panel_.post([this, errors = progress.errors] { plot_.show(errors); });
    return panel_.set_progress(progress.fraction, progress.text);
  };
  std::optional<RetrainResult> result;
  panel_.run({settings_, dialog_.button(kTrain), dialog_.button(kSave)}, [&] {
    try {
      result = train_model(source, start, settings, observer, parallel_for);
      panel_.add_line(describe_result(*result));
    } catch (const Cancelled&) {
      panel_.add_line(_("Stopped; nothing was saved."));
    }
  });
  if (!result) return;
  comparison_.show(*result);
  trained_ = std::move(result->model);
}

bool TrainingDialog::save() {
  const std::string name = arguments_.text(kNameOption);
  try {
    save_user_model(trained_.value(), name, Overwrite::no);
  } catch (const AlreadyExists&) {
    const std::string question = message(_("You have a model called '{}'. Replace it?"), name);
    if (!dialog_.confirm(question, _("_Replace"))) return false;
    save_user_model(trained_.value(), name, Overwrite::yes);
  }
  return true;
}

bool TrainingDialog::run() {
  bool saved = false;
  while (!saved) {
    gtk_widget_set_sensitive(dialog_.button(kSave), static_cast<gboolean>(trained_.has_value()));
    gtk_dialog_set_default_response(GTK_DIALOG(dialog_.widget()), trained_ ? kSave : kTrain);
    const int response = dialog_.run();
    if (response != kTrain && response != kSave) return false;
    reporting_errors(dialog_.widget(), [&] {
      if (response == kTrain) train();
      if (response == kSave) saved = save();
    });
  }
  return true;
}

}  // namespace

bool run_training_dialog(Arguments& arguments, Drawable dark_layer) {
  suggest_layers(arguments, dark_layer);
  if (arguments.text(kNameOption).empty()) arguments.set(kNameOption, std::string(_("My look")));
  return TrainingDialog(arguments).run();
}

}  // namespace quatlight
