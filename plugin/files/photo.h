// A decoded file: its pixels as they were stored, and all that is needed to write them back.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "plugin/files/encoding.h"
#include "plugin/files/stored_rows.h"

namespace quatlight {

constexpr int64_t kMostPixels = 1'000'000'000;
constexpr int kLongestSide = 524'288;  // as in GIMP

// Told how much of a step is done, from 0 to 1. It throws Cancelled to stop the step.
using OnStep = std::function<void(double fraction)>;

struct Photo {
  std::filesystem::path path;
  const FileFormat* file_format = nullptr;
  Owned<VipsImage> header;  // metadata; it has no pixels
  Encoding encoding;
  Layout layout;
  std::shared_ptr<std::byte[]> pixels;

  int64_t byte_count() const { return layout.row_bytes() * layout.size.height; }
  // Upright and in the working format. It shares the pixels.
  PixelSource source() const;
};

// Throws an Error that names the file and the cause.
Photo read_photo(
    const std::filesystem::path& path, const OnStep& on_step = [](double) {});

}  // namespace quatlight
