// Pictures side by side, as the papers print them.
#pragma once

#include <filesystem>
#include <vector>

#include "core/image/image.h"

namespace quatlight {

// Each picture is centred in a square cell. The path's extension chooses the format.
void save_sheet(const std::vector<Image>& pictures, int columns, int cell_side,
                const std::filesystem::path& path);

}  // namespace quatlight
