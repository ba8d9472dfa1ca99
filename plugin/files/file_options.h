// The options that batch adds to the filter's, for the procedure and the program alike.
#pragma once

#include <vector>

#include "plugin/common/option_table.h"

namespace quatlight {

struct FormatChoice {
  const char* nick;
  const char* label;
};

inline constexpr const char* kSameFormat = "same";

// kSameFormat, then jpeg, png, tiff, webp, avif and heic.
std::vector<FormatChoice> output_formats();

inline constexpr OptionText kFormatOption = {"format", N_("Format"),
                                             N_("The file format of the results")};
inline constexpr NumberOption kQualityOption = {
    {"quality", N_("Quality"), N_("The quality of JPEG, WebP, AVIF and HEIC results")}, 1, 100, 92};
inline constexpr OptionText kOverwriteOption = {
    "overwrite", N_("Overwrite existing files"),
    N_("Replace files that are there already, instead of skipping them")};
inline constexpr OptionText kRecursiveOption = {
    "recursive", N_("Include subfolders"),
    N_("Also enhance the photos in subfolders, into subfolders of the same names")};

}  // namespace quatlight
