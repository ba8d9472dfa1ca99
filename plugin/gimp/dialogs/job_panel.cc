#include "plugin/gimp/dialogs/job_panel.h"

#include <algorithm>
#include <future>
#include <utility>

#include "plugin/common/i18n.h"

namespace quatlight {

JobPanel::JobPanel(Dialog& dialog)
    : dialog_(dialog),
      bar_(with_tooltip(gtk_progress_bar_new(), _("How far the work has come"))),
      view_(with_tooltip(gtk_text_view_new(), _("Photos that were left out, and the outcome"))),
      report_(gtk_scrolled_window_new(nullptr, nullptr)) {
  g_object_set(bar_, "show-text", TRUE, "text", " ", "ellipsize", PANGO_ELLIPSIZE_END, nullptr);
  g_object_set(view_, "editable", FALSE, "cursor-visible", FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR,
               "left-margin", kGap, "right-margin", kGap, "pixels-above-lines", 2, nullptr);
  g_object_set(report_, "hscrollbar-policy", GTK_POLICY_AUTOMATIC, "vscrollbar-policy",
               GTK_POLICY_AUTOMATIC, "shadow-type", GTK_SHADOW_IN, "height-request", 72, nullptr);
  gtk_container_add(GTK_CONTAINER(report_), view_);
  on(dialog.widget(), "response", [this] { stop_ = true; });
}

void JobPanel::run(std::initializer_list<GtkWidget*> disabled, const std::function<void()>& job) {
  gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view_)), "", 0);
  for (GtkWidget* widget : disabled) gtk_widget_set_sensitive(widget, FALSE);
  GtkButton* cancel = GTK_BUTTON(dialog_.button(GTK_RESPONSE_CANCEL));
  const std::string label = gtk_button_get_label(cancel);
  gtk_button_set_label(cancel, _("S_top"));
  stop_ = false;

  std::future<void> outcome = std::async(std::launch::async, job);
  const guint heartbeat = g_timeout_add(
      50, [](void*) -> gboolean { return G_SOURCE_CONTINUE; }, nullptr);
  while (outcome.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    g_main_context_iteration(nullptr, TRUE);
    run_posted();
  }
  g_source_remove(heartbeat);
  run_posted();

  gtk_button_set_label(cancel, label.c_str());
  for (GtkWidget* widget : disabled) gtk_widget_set_sensitive(widget, TRUE);
  g_object_set(bar_, "fraction", 0.0, "text", " ", nullptr);
  outcome.get();
}

void JobPanel::post(std::function<void()> action) {
  const std::scoped_lock lock(mutex_);
  posted_.push_back(std::move(action));
}

void JobPanel::run_posted() {
  std::unique_lock lock(mutex_);
  const std::vector<std::function<void()>> actions = std::exchange(posted_, {});
  lock.unlock();
  for (const auto& action : actions) action();
}

void JobPanel::add_line(const std::string& line) {
  post([this, line] {
    GtkTextBuffer* buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view_));
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(buffer, &end);
    if (gtk_text_buffer_get_char_count(buffer) > 0) gtk_text_buffer_insert(buffer, &end, "\n", 1);
    gtk_text_buffer_insert(buffer, &end, line.c_str(), -1);
    gtk_text_buffer_place_cursor(buffer, &end);
    gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(view_), gtk_text_buffer_get_insert(buffer), 0, TRUE,
                                 0, 1);
  });
}

bool JobPanel::set_progress(double fraction, const std::string& text) {
  post([this, fraction, text] {
    g_object_set(bar_, "fraction", std::clamp(fraction, 0.0, 1.0), "text", text.c_str(), nullptr);
  });
  return !stop_;
}

}  // namespace quatlight
