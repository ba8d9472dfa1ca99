// The GEGL operation's name and type. Saved filters hold the name, so it never changes.
#pragma once

#include <glib-object.h>

#include "plugin/common/i18n.h"

namespace quatlight {

inline constexpr const char* kOperationName = "quatlight:enhance";
inline constexpr const char* kOperationTitle = N_("Brighten Low Light");
inline constexpr const char* kOperationHelp = N_("Brighten a dark photo and remove its noise");

void register_operation(GTypeModule* module);

}  // namespace quatlight
