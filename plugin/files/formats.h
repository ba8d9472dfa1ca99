// The file formats, and what each can hold.
#pragma once

#include <array>
#include <filesystem>
#include <string_view>

#include "core/image/pixels.h"

namespace quatlight {

enum class Codec { jpeg, png, tiff, webp, avif, heic, radiance, openexr };

struct FileFormat {
  Codec codec;
  const char* nick;  // null if it is only read
  const char* label;
  const char* loader;
  std::array<std::string_view, 4> extensions;  // the usual one first
  SampleType deepest = SampleType::f32;
  bool holds_grey = true;
  int longest_side = 1 << 30;
};

// By content. Throws Error, with the cause, unless it is a readable file in one of the formats.
const FileFormat& format_of_file(const std::filesystem::path& path);

// By extension, in any letter case; null if no format has it.
const FileFormat* format_by_extension(const std::filesystem::path& path);

// Null for "same". Throws Error unless it is a nick of output_formats().
const FileFormat* format_by_nick(std::string_view nick);

// By extension. Throws Error unless that format can be written and agrees with the nick.
const FileFormat& format_of_output(const std::filesystem::path& output, std::string_view nick);

const FileFormat& format_of(Codec codec);

// Whether a file found in a folder is taken for a photo: by its extension or else its content.
bool looks_like_photo(const std::filesystem::path& path);

}  // namespace quatlight
