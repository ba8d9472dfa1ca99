// The filter's options as users meet them, for the operation, the procedures and the program alike.
// Pass labels and help through _() when showing them.
#pragma once

#include <array>
#include <string_view>

#include "core/inference/options.h"
#include "core/model/built_in.h"
#include "plugin/common/i18n.h"

namespace quatlight {

struct OptionText {
  const char* name;
  const char* label;
  const char* help;
};

struct NumberOption : OptionText {
  double minimum;
  double maximum;
  double default_value;
};

struct ModeChoice {
  Mode mode;
  const char* nick;
  const char* label;
};

inline constexpr OptionText kModeOption = {
    "mode", N_("Mode"), N_("Which network sets tone and color: QFFNN, SQFFNN or their mean")};

// In the order of Mode's values.
inline constexpr std::array<ModeChoice, 4> kModes = {{
    {Mode::rgb, "rgb", N_("RGB (QFFNN)")},
    {Mode::hsv, "hsv", N_("HSV (SQFFNN)")},
    {Mode::mean_rgb, "mean-rgb", N_("Mean of both, in RGB")},
    {Mode::mean_hsv, "mean-hsv", N_("Mean of both, in HSV")},
}};

inline constexpr OptionText kModelOption = {
    "model", N_("Model"),
    N_("'photo', 'paper', the name of a model that you trained, or a model file's path")};

inline constexpr NumberOption kStrengthOption = {
    {"strength", N_("Strength"), N_("How much light is added; 0 leaves the photo as it is")},
    0,
    2,
    Options{}.strength};

inline constexpr NumberOption kDenoiseOption = {
    {"denoise", N_("Denoise"), N_("How much noise is removed; 0 is off, and faster")},
    0,
    2,
    Options{}.denoise};

constexpr const char* mode_nick(Mode mode) { return kModes[static_cast<int>(mode)].nick; }

// These throw an Error that names the option and what it may be.
Mode parse_mode(std::string_view nick);
void check_range(const NumberOption& option, double value);
void check_options(const Options& options);

}  // namespace quatlight
