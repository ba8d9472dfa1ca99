// What the program shows while it works, and how it hears Ctrl-C.
#pragma once

#include <chrono>
#include <string>

namespace quatlight {

// While one lives, SIGINT, SIGTERM and SIGHUP only ask the work to stop, so that it can clean up.
class Terminal {
 public:
  explicit Terminal(bool quiet);
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  // Dies of the signal, if one came, so that a shell loop stops too.
  ~Terminal();

  // One line that rewrites itself, or a line now and then in a log. False if asked to stop.
  bool show_progress(double fraction, const std::string& text);

  void complain(const std::string& line);  // to stderr, even if quiet
  void note(const std::string& line);      // to stderr
  void conclude(const std::string& line);  // to stdout

 private:
  void clear_progress();

  bool quiet_;
  bool interactive_;
  bool progress_shown_ = false;
  std::chrono::steady_clock::time_point last_logged_ = std::chrono::steady_clock::now();
};

void print_error(const std::string& line);

}  // namespace quatlight
