#include "plugin/cli/terminal.h"

#include <unistd.h>

#include <csignal>
#include <cstdio>

namespace quatlight {
namespace {

constexpr std::chrono::seconds kLogInterval(10);

volatile std::sig_atomic_t stop_signal = 0;

void on_stop_signal(int number) {
  stop_signal = number;
  std::signal(number, SIG_DFL);  // a second one does not wait
}

}  // namespace

Terminal::Terminal(bool quiet) : quiet_(quiet), interactive_(isatty(STDERR_FILENO) != 0) {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // What nohup has ignored stays ignored.
    if (std::signal(number, on_stop_signal) == SIG_IGN) std::signal(number, SIG_IGN);
  }
  // Past a limit on file size, a write then fails like any other.
  std::signal(SIGXFSZ, SIG_IGN);
}

Terminal::~Terminal() {
  clear_progress();
  std::fflush(stdout);
  if (stop_signal != 0) std::raise(stop_signal);
}

bool Terminal::show_progress(double fraction, const std::string& text) {
  const auto now = std::chrono::steady_clock::now();
  if (!quiet_ && (interactive_ || now - last_logged_ >= kLogInterval)) {
    std::fprintf(stderr, interactive_ ? "\r%3.0f%%  %s\033[K" : "%3.0f%%  %s\n", 100 * fraction,
                 text.c_str());
    progress_shown_ = interactive_;
    last_logged_ = now;
  }
  return stop_signal == 0;
}

void Terminal::complain(const std::string& line) {
  clear_progress();
  print_error(line);
}

void Terminal::note(const std::string& line) {
  if (!quiet_) complain(line);
}

void Terminal::conclude(const std::string& line) {
  clear_progress();
  if (!quiet_) std::puts(line.c_str());
}

void Terminal::clear_progress() {
  if (progress_shown_) std::fputs("\r\033[K", stderr);
  progress_shown_ = false;
}

void print_error(const std::string& line) { std::fprintf(stderr, "quatlight: %s\n", line.c_str()); }

}  // namespace quatlight
