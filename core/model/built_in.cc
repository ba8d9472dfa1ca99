#include "core/model/built_in.h"

#include <fmt/core.h>

#include "core/base/error.h"
#include "core/model/model_file.h"

namespace quatlight {

// Generated from pretrained/ by embed.py.
std::string_view embedded_paper();
std::string_view embedded_photo();

std::string_view built_in_bytes(std::string_view name) {
  if (name == "photo") return embedded_photo();
  if (name == "paper") return embedded_paper();
  throw Error(fmt::format("there is no built-in model named \"{}\"", name));
}

const Model& built_in_model(std::string_view name) {
  const std::string_view bytes = built_in_bytes(name);
  if (name == "paper") {
    static const Model paper = parse_model(bytes);
    return paper;
  }
  static const Model photo = parse_model(bytes);
  return photo;
}

}  // namespace quatlight
