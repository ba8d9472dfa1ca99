// All that the module exports.
#include <gegl-plugin.h>

#include "plugin/common/i18n.h"
#include "plugin/gegl/operation.h"

extern "C" {

[[gnu::visibility("default")]] const GeglModuleInfo* gegl_module_query(GTypeModule* /*module*/) {
  static const GeglModuleInfo info = {GEGL_MODULE_ABI_VERSION};
  return &info;
}

[[gnu::visibility("default")]] gboolean gegl_module_register(GTypeModule* module) {
  quatlight::find_translations();
  quatlight::register_operation(module);
  return TRUE;
}
}
