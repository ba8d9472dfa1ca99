// Closes what libgimp opens in pairs, whichever way a scope is left.
#pragma once

#include <utility>

namespace quatlight {

template <typename Action>
class AtExit {
 public:
  explicit AtExit(Action action) : action_(std::move(action)) {}
  AtExit(const AtExit&) = delete;
  AtExit& operator=(const AtExit&) = delete;
  ~AtExit() { action_(); }

 private:
  Action action_;
};

}  // namespace quatlight
