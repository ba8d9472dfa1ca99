// Streams an image into a file.
#pragma once

#include "plugin/common/atomic_file.h"
#include "plugin/files/formats.h"
#include "plugin/files/vips_image.h"

namespace quatlight {

// Throws an Error that names the file. It leaves committing to the caller.
void encode(VipsImage* image, const FileFormat& format, int quality, AtomicFile& file);

}  // namespace quatlight
