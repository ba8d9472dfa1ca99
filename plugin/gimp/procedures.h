// The three procedures. Each GIMP's main.cc registers this table and converts its values.
#pragma once

#include <libgimp/gimp.h>

#include "plugin/gimp/arguments.h"

namespace quatlight {

inline constexpr const char* kMenuPath = "<Image>/Filters/Enhance";
inline constexpr const char* kImageTypes = "RGB*, GRAY*, INDEXED*";
inline constexpr const char* kAuthors = "The Quatlight contributors";
inline constexpr const char* kYear = "2027";

struct Call {
  Arguments arguments;  // a dialog leaves the user's choices here, for GIMP to remember
  Drawable drawable;
  bool interactive = false;
};

struct Procedure {
  const char* name;
  const char* menu_label;
  const char* help;
  bool takes_drawable;
  std::vector<Parameter> parameters;
  std::vector<Parameter> results;
  // Sets the results that it has. Throws Cancelled, or Error.
  void (*run)(Call& call, Arguments& results);

  // "Repeat" applies the filter again, but shows a batch or a training before it writes files.
  bool opens_dialog(GimpRunMode mode) const {
    return takes_drawable ? mode == GIMP_RUN_INTERACTIVE : mode != GIMP_RUN_NONINTERACTIVE;
  }
};

const std::vector<Procedure>& procedures();
const Procedure& procedure_named(std::string_view name);

// Its help with its range or choices, for the procedure browser.
std::string describe(const Parameter& parameter);

}  // namespace quatlight
