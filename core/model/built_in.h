// The models that are compiled in. None is parsed until it is asked for; any thread may ask.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "core/model/model.h"

namespace quatlight {

constexpr const char* kDefaultModel = "photo";
constexpr std::array<const char*, 2> kBuiltInModels{kDefaultModel, "paper"};

inline bool is_built_in(std::string_view name) {
  return std::ranges::find(kBuiltInModels, name) != kBuiltInModels.end();
}

// Both throw Error for any other name. What they return lives as long as the program.
std::string_view built_in_bytes(std::string_view name);
const Model& built_in_model(std::string_view name);

}  // namespace quatlight
