#include "plugin/gimp/dialogs/widgets.h"

#include "plugin/common/message.h"
#include "plugin/gimp/host.h"

namespace quatlight {
namespace {

using Action = std::function<void()>;

GtkWidget* message_dialog(GtkWidget* parent, GtkMessageType type, GtkButtonsType buttons,
                          const std::string& text) {
  GtkWindow* window = parent != nullptr ? GTK_WINDOW(gtk_widget_get_toplevel(parent)) : nullptr;
  return gtk_message_dialog_new(window, GTK_DIALOG_MODAL, type, buttons, "%s", text.c_str());
}

int run_once(GtkWidget* dialog) {
  const int response = gtk_dialog_run(GTK_DIALOG(dialog));
  gtk_widget_destroy(dialog);
  return response;
}

GtkWidget* box(GtkOrientation orientation, int gap, std::initializer_list<GtkWidget*> children) {
  GtkWidget* widget = gtk_box_new(orientation, gap);
  for (GtkWidget* child : children) pack(widget, child);
  return widget;
}

}  // namespace

void reporting_errors(GtkWidget* parent, const Action& action) {
  try {
    action();
  } catch (const std::exception& error) {
    GtkWidget* dialog =
        message_dialog(parent, GTK_MESSAGE_ERROR, GTK_BUTTONS_OK, _("That did not work"));
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s",
                                             cause_of(error).c_str());
    run_once(dialog);
  }
}

void on(void* instance, const char* signal, Action action) {
  g_signal_connect_data(
      instance, signal, G_CALLBACK(+[](Action* call) { reporting_errors(nullptr, *call); }),
      new Action(std::move(action)),
      [](void* call, GClosure*) { delete static_cast<Action*>(call); }, G_CONNECT_SWAPPED);
}

GtkWidget* column(int gap, std::initializer_list<GtkWidget*> children) {
  return box(GTK_ORIENTATION_VERTICAL, gap, children);
}

GtkWidget* row(int gap, std::initializer_list<GtkWidget*> children) {
  return box(GTK_ORIENTATION_HORIZONTAL, gap, children);
}

void pack(GtkWidget* box, GtkWidget* child) {
  gtk_box_pack_start(GTK_BOX(box), child, FALSE, FALSE, 0);
}

void pack_stretched(GtkWidget* box, GtkWidget* child) {
  gtk_box_pack_start(GTK_BOX(box), child, TRUE, TRUE, 0);
}

GtkWidget* section(const char* title, GtkWidget* content) {
  GtkWidget* frame = gimp_frame_new(title);
  gtk_container_add(GTK_CONTAINER(frame), content);
  return frame;
}

GtkWidget* left_label(const char* text) {
  GtkWidget* label = gtk_label_new(text);
  gtk_label_set_xalign(GTK_LABEL(label), 0);
  return label;
}

GtkWidget* text_combo() {
  GtkWidget* combo = gtk_combo_box_text_new();
  g_autoptr(GList) cells = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(combo));
  g_object_set(cells->data, "ellipsize", PANGO_ELLIPSIZE_END, nullptr);
  gtk_widget_set_size_request(combo, kComboWidth, -1);
  return combo;
}

GtkWidget* with_tooltip(GtkWidget* widget, const char* tooltip) {
  gimp_help_set_help_data(widget, tooltip, nullptr);
  return widget;
}

void set_shown(GtkWidget* widget, bool shown) {
  gtk_widget_set_no_show_all(widget, static_cast<gboolean>(!shown));
  if (shown) {
    gtk_widget_show_all(widget);
  } else {
    gtk_widget_hide(widget);
  }
}

Dialog::Dialog(const char* title, const char* role, std::initializer_list<Button> buttons) {
  start_user_interface();
  widget_ = gimp_dialog_new(title, role, nullptr, {}, nullptr, nullptr, nullptr);
  for (const Button& button : buttons) {
    with_tooltip(gimp_dialog_add_button(GIMP_DIALOG(widget_), button.label, button.response),
                 button.tooltip);
    gtk_dialog_set_default_response(GTK_DIALOG(widget_), button.response);
  }
  gimp_window_set_transient(GTK_WINDOW(widget_));
}

GtkWidget* Dialog::button(int response) const {
  return gtk_dialog_get_widget_for_response(GTK_DIALOG(widget_), response);
}

void Dialog::set_content(GtkWidget* content) {
  gtk_container_set_border_width(GTK_CONTAINER(content), kSectionGap);
  pack_stretched(gtk_dialog_get_content_area(GTK_DIALOG(widget_)), content);
  gtk_widget_show_all(content);
}

int Dialog::run() {
  const int response = gimp_dialog_run(GIMP_DIALOG(widget_));
  gtk_window_set_focus(GTK_WINDOW(widget_), nullptr);  // a half-typed number takes effect
  return response;
}

bool Dialog::confirm(const std::string& question, const char* action) const {
  GtkWidget* dialog = message_dialog(widget_, GTK_MESSAGE_QUESTION, GTK_BUTTONS_CANCEL, question);
  gtk_dialog_add_button(GTK_DIALOG(dialog), action, GTK_RESPONSE_OK);
  return run_once(dialog) == GTK_RESPONSE_OK;
}

}  // namespace quatlight
