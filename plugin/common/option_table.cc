#include "plugin/common/option_table.h"

#include "plugin/common/message.h"

namespace quatlight {

Mode parse_mode(std::string_view nick) {
  for (const ModeChoice& choice : kModes) {
    if (nick == choice.nick) return choice.mode;
  }
  fail(_("mode must be rgb, hsv, mean-rgb or mean-hsv, not '{}'"), nick);
}

void check_range(const NumberOption& option, double value) {
  if (value >= option.minimum && value <= option.maximum) return;
  fail(_("{} must be from {:g} to {:g}, not {:g}"), option.name, option.minimum, option.maximum,
       value);
}

void check_options(const Options& options) {
  check_range(kStrengthOption, options.strength);
  check_range(kDenoiseOption, options.denoise);
}

}  // namespace quatlight
