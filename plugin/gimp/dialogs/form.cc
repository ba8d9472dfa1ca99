#include "plugin/gimp/dialogs/form.h"

#include <cmath>

#include "plugin/common/message.h"
#include "plugin/common/model_store.h"
#include "plugin/gimp/host.h"
#include "plugin/gimp/parameters.h"

namespace quatlight {
namespace {

constexpr int kSliderWidth = 160;

GtkWidget* spin_button(GtkAdjustment* adjustment, int digits) {
  GtkWidget* spin = gtk_spin_button_new(adjustment, 1, digits);
  gtk_spin_button_set_numeric(GTK_SPIN_BUTTON(spin), TRUE);
  gtk_entry_set_width_chars(GTK_ENTRY(spin), 5);
  return spin;
}

void browse_for_folder(GtkEntry* entry, const char* title) {
  GtkWidget* dialog =
      gtk_file_chooser_dialog_new(title, GTK_WINDOW(gtk_widget_get_toplevel(GTK_WIDGET(entry))),
                                  GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("_Cancel"),
                                  GTK_RESPONSE_CANCEL, _("_Select"), GTK_RESPONSE_OK, nullptr);
  gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_OK);
  if (g_path_is_absolute(gtk_entry_get_text(entry)) != 0) {
    gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), gtk_entry_get_text(entry));
  }
  if (gtk_dialog_run(GTK_DIALOG(dialog)) == GTK_RESPONSE_OK) {
    g_autofree char* path = gtk_file_chooser_get_filename(GTK_FILE_CHOOSER(dialog));
    if (path != nullptr) gtk_entry_set_text(entry, shown(path).c_str());
    gtk_editable_set_position(GTK_EDITABLE(entry), -1);
  }
  gtk_widget_destroy(dialog);
}

bool has_denoiser(const std::string& model) {
  try {
    return load_model(model).model.stages.has_value();
  } catch (const Error&) {
    return false;  // whatever uses the model says what is wrong with it
  }
}

// The control of a row that labelled() made.
GtkWidget* control_in(GtkWidget* line) {
  g_autoptr(GList) children = gtk_container_get_children(GTK_CONTAINER(line));
  return GTK_WIDGET(children->next->data);
}

}  // namespace

GtkWidget* Form::labelled(const OptionText& option, GtkWidget* control) {
  if (!labels_) labels_.reset(gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL), g_object_unref);
  GtkWidget* label = left_label(message(_("{}:"), _(option.label)).c_str());
  gtk_label_set_mnemonic_widget(GTK_LABEL(label), control);
  gtk_size_group_add_widget(labels_.get(), label);
  GtkWidget* line = row(kGap, {with_tooltip(label, _(option.help))});
  pack_stretched(line, with_tooltip(control, _(option.help)));
  return line;
}

void Form::edit(const OptionText& option, Value value) {
  if (refreshing_) return;
  arguments_.set(option, std::move(value));
  for (const auto& listener : listeners_) listener();
}

void Form::refresh() {
  refreshing_ = true;
  for (const auto& refresher : refreshers_) refresher();
  refreshing_ = false;
  for (const auto& listener : listeners_) listener();
}

GtkWidget* Form::choice(const Parameter& parameter) {
  GtkComboBox* combo = GTK_COMBO_BOX(gtk_combo_box_text_new());
  for (const Choice& choice : parameter.choices) {
    gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(combo), _(choice.label));
  }
  refreshers_.emplace_back([=, this] {
    const std::vector<Choice>& choices = parameter.choices;
    auto chosen = std::ranges::find(choices, arguments_.text(parameter), &Choice::nick);
    if (chosen == choices.end()) chosen = choices.begin();
    arguments_.set(parameter, std::string(chosen->nick));
    gtk_combo_box_set_active(combo, static_cast<int>(chosen - choices.begin()));
  });
  on(combo, "changed", [=, this] {
    edit(parameter, std::string(parameter.choices.at(gtk_combo_box_get_active(combo)).nick));
  });
  return labelled(parameter, GTK_WIDGET(combo));
}

GtkWidget* Form::model(const OptionText& option) {
  GtkComboBox* combo = GTK_COMBO_BOX(text_combo());
  refreshers_.emplace_back([=, this] {
    gtk_list_store_clear(GTK_LIST_STORE(gtk_combo_box_get_model(combo)));
    const std::vector<ModelEntry> models = list_models();
    for (const ModelEntry& entry : models) {
      gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(combo), entry.name.c_str());
    }
    // The model used last may have been deleted since.
    auto chosen = std::ranges::find(models, arguments_.text(option), &ModelEntry::name);
    if (chosen == models.end()) chosen = models.begin();
    arguments_.set(option, chosen->name);
    gtk_combo_box_set_active(combo, static_cast<int>(chosen - models.begin()));
  });
  on(combo, "changed", [=, this] {
    g_autofree char* name = gtk_combo_box_text_get_active_text(GTK_COMBO_BOX_TEXT(combo));
    if (name != nullptr) edit(option, std::string(name));
  });
  return labelled(option, GTK_WIDGET(combo));
}

GtkAdjustment* Form::adjustment(const NumberOption& option, int digits) {
  const double step = std::pow(10, -digits);
  GtkAdjustment* range = GTK_ADJUSTMENT(
      gtk_adjustment_new(option.default_value, option.minimum, option.maximum, step, 10 * step, 0));
  refreshers_.emplace_back(
      [=, this] { gtk_adjustment_set_value(range, arguments_.number(option)); });
  on(range, "value-changed", [=, this] { edit(option, gtk_adjustment_get_value(range)); });
  return range;
}

GtkWidget* Form::slider(const NumberOption& option, int digits) {
  GtkAdjustment* range = adjustment(option, digits);
  GtkWidget* scale = gtk_scale_new(GTK_ORIENTATION_HORIZONTAL, range);
  gtk_scale_set_draw_value(GTK_SCALE(scale), FALSE);
  gtk_range_set_round_digits(GTK_RANGE(scale), digits);
  gtk_widget_set_size_request(scale, kSliderWidth, -1);
  GtkWidget* line = labelled(option, scale);
  pack(line, with_tooltip(spin_button(range, digits), _(option.help)));
  return line;
}

GtkWidget* Form::number(const NumberOption& option, int digits) {
  return labelled(option, spin_button(adjustment(option, digits), digits));
}

GtkWidget* Form::toggle(const OptionText& option) {
  GtkToggleButton* button = GTK_TOGGLE_BUTTON(gtk_check_button_new_with_label(_(option.label)));
  refreshers_.emplace_back([=, this] {
    gtk_toggle_button_set_active(button, static_cast<gboolean>(arguments_.flag(option)));
  });
  on(button, "toggled", [=, this] { edit(option, gtk_toggle_button_get_active(button) != 0); });
  return with_tooltip(GTK_WIDGET(button), _(option.help));
}

GtkWidget* Form::text(const OptionText& option) {
  GtkEntry* entry = GTK_ENTRY(gtk_entry_new());
  gtk_entry_set_activates_default(entry, TRUE);
  refreshers_.emplace_back(
      [=, this] { gtk_entry_set_text(entry, arguments_.text(option).c_str()); });
  on(entry, "changed", [=, this] { edit(option, std::string(gtk_entry_get_text(entry))); });
  return labelled(option, GTK_WIDGET(entry));
}

GtkWidget* Form::folder(const OptionText& option) {
  GtkWidget* line = text(option);
  GtkWidget* browse = gtk_button_new();
  gtk_container_add(GTK_CONTAINER(browse),
                    gtk_image_new_from_icon_name(GIMP_ICON_DOCUMENT_OPEN, GTK_ICON_SIZE_MENU));
  on(browse, "clicked", [=] { browse_for_folder(GTK_ENTRY(control_in(line)), _(option.label)); });
  pack(line, with_tooltip(browse, _("Choose a folder")));
  return line;
}

GtkWidget* Form::layer(const OptionText& option) {
  GimpIntComboBox* combo = GIMP_INT_COMBO_BOX(new_layer_combo());
  gtk_widget_set_size_request(GTK_WIDGET(combo), kComboWidth, -1);
  const auto chosen = [combo] {
    Drawable layer;
    gimp_int_combo_box_get_active(combo, &layer.id);
    return layer;
  };
  refreshers_.emplace_back([=, this] {
    gimp_int_combo_box_set_active(combo, arguments_.layer(option).id);
    arguments_.set(option, chosen());
  });
  on(combo, "changed", [=, this] { edit(option, chosen()); });
  return labelled(option, GTK_WIDGET(combo));
}

GtkWidget* Form::filter_controls(GtkWidget* beside_model) {
  GtkWidget* models = model(kModelOption);
  with_tooltip(control_in(models), _("'photo' suits most photos; 'paper' is the published pair of "
                                     "networks alone; the others are yours"));
  if (beside_model != nullptr) pack(models, beside_model);
  GtkWidget* modes = choice(mode_parameter());
  GtkWidget* strength = slider(kStrengthOption, 2);
  GtkWidget* denoise = slider(kDenoiseOption, 2);
  const auto grey_out = [this, denoise] {
    gtk_widget_set_sensitive(denoise,
                             static_cast<gboolean>(has_denoiser(arguments_.text(kModelOption))));
  };
  on(control_in(models), "changed", grey_out);
  return column(kGap, {models, modes, strength, denoise});
}

}  // namespace quatlight
