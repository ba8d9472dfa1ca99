#include "plugin/common/i18n.h"

namespace quatlight {

void find_translations() {
  bindtextdomain(GETTEXT_PACKAGE, QUATLIGHT_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
}

}  // namespace quatlight
