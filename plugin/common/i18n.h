// _() translates a string now; N_() marks one that is translated where it is shown.
#pragma once

#include <glib/gi18n-lib.h>

namespace quatlight {

// Each host calls this before its first _().
void find_translations();

}  // namespace quatlight
