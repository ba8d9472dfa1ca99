#include "plugin/files/vips_image.h"

#include <babl/babl.h>

#include <mutex>
#include <thread>

#include "plugin/common/message.h"

namespace quatlight {

void start_libraries() {
  static std::once_flag started;
  std::call_once(started, [] {
    // Its warnings name no file, and those that matter come back as errors.
    g_log_set_handler(
        "VIPS", G_LOG_LEVEL_WARNING, [](const char*, GLogLevelFlags, const char*, gpointer) {},
        nullptr);
    // Each takes about as long as a small photo does.
    const std::jthread babl_starter(babl_init);
    if (VIPS_INIT("quatlight") != 0) throw_vips_error();
    // The cache would hold on to decoders, and to files that have changed since.
    vips_cache_set_max(0);
  });
}

std::string take_vips_error() {
  g_autofree char* lines = vips_error_buffer_copy();
  std::string line(lines, strcspn(lines, "\n"));
  // Each line starts with the name of the function that failed.
  if (const size_t colon = line.find(": "); colon != std::string::npos) line.erase(0, colon + 2);
  return line.empty() ? _("no reason was given") : shown(line);
}

void throw_vips_error() { throw Error(take_vips_error()); }

Owned<VipsImage> header_of(VipsImage* image) {
  Owned<VipsImage> header(vips_image_new());
  if (vips_image_pipelinev(header.get(), VIPS_DEMAND_STYLE_FATSTRIP, image, nullptr) != 0) {
    throw_vips_error();
  }
  return header;
}

int int_field(VipsImage* image, const char* name, int if_absent) {
  int value = if_absent;
  if (vips_image_get_typeof(image, name) == G_TYPE_INT) vips_image_get_int(image, name, &value);
  return value;
}

}  // namespace quatlight
