// Enhances one decoded photo into one file.
#pragma once

#include "plugin/files/batch.h"
#include "plugin/files/photo.h"

namespace quatlight {

// Atomic. `on_step` is called from several threads. Throws an Error that names a file.
void write_enhanced(const Photo& photo, const std::filesystem::path& output,
                    const FileFormat& format, const BatchSettings& settings, const OnStep& on_step);

}  // namespace quatlight
