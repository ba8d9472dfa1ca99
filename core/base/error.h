// The two exceptions that the core throws on purpose.
#pragma once

#include <stdexcept>

namespace quatlight {

// A failure whose message is fit to show to the user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The host's progress callback asked to stop.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

}  // namespace quatlight
