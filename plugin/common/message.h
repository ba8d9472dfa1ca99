// Messages for users, from translated patterns with {} for each argument.
#pragma once

#include <fmt/core.h>

#include <exception>
#include <filesystem>
#include <string>

#include "core/base/error.h"
#include "plugin/common/i18n.h"

namespace quatlight {

template <typename... Arguments>
std::string message(const char* pattern, const Arguments&... arguments) {
  return fmt::vformat(pattern, fmt::make_format_args(arguments...));
}

template <typename... Arguments>
[[noreturn]] void fail(const char* pattern, const Arguments&... arguments) {
  throw Error(message(pattern, arguments...));
}

// Valid UTF-8 without control characters, which would steer a terminal. Markup is not escaped.
std::string shown(const std::filesystem::path& path);

// Throws the Error "PATH: CAUSE".
[[noreturn]] void fail_on(const std::filesystem::path& path, const std::string& cause);

// what(), in words for users.
std::string cause_of(const std::exception& error);

}  // namespace quatlight
