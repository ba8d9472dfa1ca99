#include "plugin/files/formats.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "plugin/common/message.h"
#include "plugin/files/file_options.h"
#include "plugin/files/vips_image.h"

namespace quatlight {
namespace fs = std::filesystem;
namespace {

using enum SampleType;

// In the order of Codec's values. No other loader of libvips is ever given a file.
constexpr std::array<FileFormat, 8> kFormats = {{
    {Codec::jpeg, "jpeg", "JPEG", "jpegload", {".jpg", ".jpeg", ".jpe", ".jfif"}, u8, true, 65500},
    {Codec::png, "png", "PNG", "pngload", {".png"}, u16},
    {Codec::tiff, "tiff", "TIFF", "tiffload", {".tif", ".tiff"}, f32},
    {Codec::webp, "webp", "WebP", "webpload", {".webp"}, u8, false, 16383},
    {Codec::avif, "avif", "AVIF", "heifload", {".avif"}, u16, false, 16384},
    {Codec::heic, "heic", "HEIC", "heifload", {".heic", ".heif", ".hif"}, u16, false, 16384},
    {Codec::radiance, nullptr, "Radiance", "radload", {".hdr"}},
    {Codec::openexr, nullptr, "OpenEXR", "openexrload", {".exr"}},
}};

// Most of these pass for TIFF, whose first picture is then only a thumbnail.
constexpr std::array<std::string_view, 20> kRawExtensions = {
    ".3fr", ".arw", ".cr2", ".cr3", ".dcr", ".dng", ".erf", ".fff", ".iiq", ".kdc",
    ".mef", ".mos", ".nef", ".nrw", ".orf", ".pef", ".raf", ".rw2", ".sr2", ".srw"};

std::string lower_extension(const fs::path& path) {
  std::string extension = path.extension().string();
  std::ranges::transform(extension, extension.begin(), g_ascii_tolower);
  return extension;
}

bool is_camera_raw(const fs::path& path) {
  return std::ranges::count(kRawExtensions, lower_extension(path)) != 0;
}

// AVIF and HEIC share a loader. The brands that open the file tell them apart.
bool has_avif_brand(const fs::path& path) {
  std::string start(32, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start.find("avif") != std::string::npos;
}

const FileFormat* format_by_content(const fs::path& path) {
  start_libraries();
  for (const FileFormat& format : kFormats) {
    if (vips_type_find("VipsOperation", format.loader) != 0 &&
        vips_foreign_is_a(format.loader, path.c_str()) != 0 &&
        (format.codec != Codec::avif || has_avif_brand(path))) {
      return &format;
    }
  }
  return nullptr;
}

}  // namespace

const FileFormat& format_of_file(const fs::path& path) {
  if (access(path.c_str(), R_OK) != 0) throw Error(g_strerror(errno));
  if (!fs::is_regular_file(path)) throw Error(_("is not an ordinary file"));
  if (fs::is_empty(path)) throw Error(_("the file is empty"));
  if (is_camera_raw(path)) throw Error(_("is a camera raw file; develop it to TIFF or JPEG first"));
  if (const FileFormat* format = format_by_content(path)) return *format;
  if (const FileFormat* named = format_by_extension(path)) {
    fail(_("this {} file is damaged, cut short or not an image"), named->label);
  }
  throw Error(_("is not a JPEG, PNG, TIFF, WebP, AVIF, HEIC, Radiance or OpenEXR image"));
}

const FileFormat* format_by_extension(const fs::path& path) {
  const std::string extension = lower_extension(path);
  for (const FileFormat& format : kFormats) {
    if (!extension.empty() && std::ranges::count(format.extensions, extension) != 0) return &format;
  }
  return nullptr;
}

const FileFormat* format_by_nick(std::string_view nick) {
  if (nick == kSameFormat) return nullptr;
  // Users type the extension as often as the name.
  const FileFormat* format = format_by_extension("photo." + std::string(nick));
  if (format != nullptr && format->nick != nullptr) return format;
  fail(_("format must be same, jpeg, png, tiff, webp, avif or heic, not '{}'"), shown(nick));
}

const FileFormat& format_of_output(const fs::path& output, std::string_view nick) {
  const FileFormat* format = format_by_extension(output);
  if (format == nullptr || format->nick == nullptr) {
    fail_on(output, _("the output must end in .jpg, .png, .tif, .webp, .avif or .heic, or in a "
                      "slash for a folder"));
  }
  if (const FileFormat* asked = format_by_nick(nick); asked != nullptr && asked != format) {
    fail_on(output, message(_("this name does not suit the format {}"), asked->label));
  }
  return *format;
}

const FileFormat& format_of(Codec codec) { return kFormats[static_cast<int>(codec)]; }

bool looks_like_photo(const fs::path& path) {
  if (format_by_extension(path) != nullptr) return true;
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && !is_camera_raw(path) &&
         format_by_content(path) != nullptr;
}

std::vector<FormatChoice> output_formats() {
  std::vector<FormatChoice> choices = {{kSameFormat, N_("Same as the input")}};
  for (const FileFormat& format : kFormats) {
    if (format.nick != nullptr) choices.push_back({format.nick, format.label});
  }
  return choices;
}

}  // namespace quatlight
