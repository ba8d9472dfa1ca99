// The progress bar and the report of a long job, which runs on another thread so that the dialog
// stays alive.
#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "plugin/gimp/dialogs/widgets.h"

namespace quatlight {

class JobPanel {
 public:
  // While a job runs, only the dialog's Cancel button works, and it stops the job.
  explicit JobPanel(Dialog& dialog);

  GtkWidget* progress_bar() const { return bar_; }
  GtkWidget* report() const { return report_; }

  // Returns when the job has, or throws what it threw. `disabled` are greyed out meanwhile.
  void run(std::initializer_list<GtkWidget*> disabled, const std::function<void()>& job);

  // Any thread may call these; the dialog follows within a few frames.
  void post(std::function<void()> action);
  void add_line(const std::string& line);
  // Returns whether to go on.
  bool set_progress(double fraction, const std::string& text);

 private:
  void run_posted();

  Dialog& dialog_;
  GtkWidget* bar_;
  GtkWidget* view_;
  GtkWidget* report_;
  std::atomic<bool> stop_ = false;
  std::mutex mutex_;
  std::vector<std::function<void()>> posted_;
};

}  // namespace quatlight
