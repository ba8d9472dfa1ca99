// The filter's options. The operation, the procedures and the program take their names, ranges,
// defaults and help from here.
#pragma once

namespace quatlight {

// XCF files store these numbers: never change them.
enum class Mode { rgb = 0, hsv = 1, mean_rgb = 2, mean_hsv = 3 };

struct Options {
  Mode mode = Mode::rgb;
  float strength = 1;
  float denoise = 1;

  bool operator==(const Options&) const = default;
};

}  // namespace quatlight
