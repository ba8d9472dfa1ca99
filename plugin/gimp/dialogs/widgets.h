// Small helpers over what GTK 2 and GTK 3 have in common. Text is never taken as markup.
#pragma once

#include <gtk/gtk.h>
#include <libgimp/gimp.h>
// GIMP 2.10 supplies some of GTK 3's functions, but declares them for C alone.
extern "C" {
#include <libgimp/gimpui.h>
}

#include <functional>
#include <initializer_list>
#include <string>

namespace quatlight {

// GIMP's spacings, in pixels.
constexpr int kGap = 6;
constexpr int kSectionGap = 12;
constexpr int kComboWidth = 180;

// Runs the action, and shows an exception's message instead of letting it through GTK.
void reporting_errors(GtkWidget* parent, const std::function<void()>& action);
// For signals that return nothing.
void on(void* instance, const char* signal, std::function<void()> action);

GtkWidget* column(int gap, std::initializer_list<GtkWidget*> children = {});
GtkWidget* row(int gap, std::initializer_list<GtkWidget*> children = {});
void pack(GtkWidget* box, GtkWidget* child);
void pack_stretched(GtkWidget* box, GtkWidget* child);
GtkWidget* section(const char* title, GtkWidget* content);
GtkWidget* left_label(const char* text);
// For names, which may be long: they are cut short rather than widen the dialog.
GtkWidget* text_combo();
GtkWidget* with_tooltip(GtkWidget* widget, const char* tooltip);
// Shown with all its children, or hidden, whatever gtk_widget_show_all() says later.
void set_shown(GtkWidget* widget, bool shown);

class Dialog {
 public:
  struct Button {
    const char* label;
    int response;
    const char* tooltip;
  };

  // The last button is the default.
  Dialog(const char* title, const char* role, std::initializer_list<Button> buttons);
  Dialog(const Dialog&) = delete;
  Dialog& operator=(const Dialog&) = delete;
  ~Dialog() { gtk_widget_destroy(widget_); }

  GtkWidget* widget() const { return widget_; }
  GtkWidget* button(int response) const;
  void set_content(GtkWidget* content);
  // Waits for the next response.
  int run();
  bool confirm(const std::string& question, const char* action) const;

 private:
  GtkWidget* widget_;
};

}  // namespace quatlight
