// Models as the bytes of a .qlm file; docs/model-format.md describes them.
#pragma once

#include <string>
#include <string_view>

#include "core/model/model.h"

namespace quatlight {

// As base64 this still fits the 1 MB string that a saved filter can hold. Hosts need read no more
// than one byte past it to have a larger file refused.
constexpr size_t kLargestModelFile = 720'000;

// Throws Error, with the cause, for anything but a model that is safe to render.
Model parse_model(std::string_view bytes);

// Equal models give equal bytes. Throws Error for a model that parse_model() would refuse.
std::string serialise_model(const Model& model);

}  // namespace quatlight
