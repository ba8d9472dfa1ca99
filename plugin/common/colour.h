// The one rule by which every host's pixels reach the core, so that all hosts give the same result.
#pragma once

#include <babl/babl.h>

#include <functional>
#include <mutex>
#include <shared_mutex>

#include "core/image/pixels.h"

namespace quatlight {

// Hold this to make a babl space or format: babl's tables crash if they grow while another thread
// searches them. All else in this file takes it for itself.
std::unique_lock<std::shared_mutex> lock_babl();

// The transfer curve of the space's first channel.
const Babl* curve_of(const Babl* space);

// `colours` is babl's name for them: "R'G'B'" or "Y'".
const Babl* encoded_format(const char* colours, PixelFormat pixels, const Babl* space);

// One layout of pixels under its two names.
struct WorkingFormat {
  const Babl* babl = nullptr;
  PixelFormat pixels;
};

// What to convert pixels stored as `stored` to, and back from. 8-bit and 16-bit sRGB keeps its
// type; anything else becomes unbounded sRGB float. There is alpha if `stored` has it.
WorkingFormat working_format(const Babl* stored);

// Converts runs of pixels, on any thread. Between two spaces it stops over in linear light: the
// direct routes that babl finds take from 3 to 40 times as long. Make one per photo, not per tile.
class Conversion {
 public:
  Conversion(const Babl* from, const Babl* to);

  void operator()(const std::byte* from, std::byte* to, ptrdiff_t count) const;

 private:
  int from_bytes_;
  int to_bytes_;
  const Babl* first_ = nullptr;
  const Babl* second_ = nullptr;
};

// A Conversion, or anything else that does its job.
using Convert = std::function<void(const std::byte* from, std::byte* to, ptrdiff_t count)>;

}  // namespace quatlight
