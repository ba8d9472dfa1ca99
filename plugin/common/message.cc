#include "plugin/common/message.h"

#include <new>

namespace quatlight {

std::string shown(const std::filesystem::path& path) {
  g_autofree char* valid = g_filename_display_name(path.string().c_str());
  std::string text;
  for (const char* letter = valid; *letter != '\0'; letter = g_utf8_next_char(letter)) {
    if (g_unichar_iscntrl(g_utf8_get_char(letter))) {
      text += '?';
    } else {
      text.append(letter, static_cast<const char*>(g_utf8_next_char(letter)));
    }
  }
  return text;
}

void fail_on(const std::filesystem::path& path, const std::string& cause) {
  throw Error(shown(path) + ": " + cause);
}

std::string cause_of(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? _("out of memory") : error.what();
}

}  // namespace quatlight
