// libvips neither reads nor writes the EXIF data of TIFF files, so Exiv2 carries it over.
#pragma once

#include <filesystem>

#include "plugin/common/atomic_file.h"

namespace quatlight {

// Adds what `source` says of the shot (camera, time, place, author) to the finished draft.
void copy_exif(const std::filesystem::path& source, const AtomicFile& file);

}  // namespace quatlight
