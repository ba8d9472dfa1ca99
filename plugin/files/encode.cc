#include "plugin/files/encode.h"

#include <unistd.h>

#include <cerrno>

#include "plugin/common/message.h"

namespace quatlight {
namespace {

// Some encoders overlook a failure of their last write, so the file's errors are noted here.
struct Sink {
  int descriptor;
  int error_number = 0;

  gint64 noted(gint64 result) {
    if (result < 0 && error_number == 0) error_number = errno;
    return result;
  }
};

gint64 on_write(VipsTargetCustom* /*target*/, const void* data, gint64 size, Sink* sink) {
  return sink->noted(write(sink->descriptor, data, size));
}
gint64 on_read(VipsTargetCustom* /*target*/, void* data, gint64 size, Sink* sink) {
  return sink->noted(read(sink->descriptor, data, size));
}
gint64 on_seek(VipsTargetCustom* /*target*/, gint64 offset, int whence, Sink* sink) {
  return sink->noted(lseek(sink->descriptor, offset, whence));
}

int save_jpeg(VipsImage* image, VipsTarget* target, int quality) {
  // Colour that the camera stored at half size gains nothing from being written at full size.
  constexpr const char* kSubsampling = "jpeg-chroma-subsample";
  const char* subsampling = "";
  if (vips_image_get_typeof(image, kSubsampling) != 0) {
    vips_image_get_string(image, kSubsampling, &subsampling);
  }
  VipsArrayDouble* white = vips_array_double_newv(1, 255.0);
  const int status =
      vips_jpegsave_target(image, target, "Q", quality, "background", white, "subsample_mode",
                           g_str_has_prefix(subsampling, "4:2:0") ? VIPS_FOREIGN_SUBSAMPLE_ON
                                                                  : VIPS_FOREIGN_SUBSAMPLE_AUTO,
                           nullptr);
  vips_area_unref(VIPS_AREA(white));
  return status;
}

int save_tiff(VipsImage* image, VipsTarget* target) {
  constexpr guint64 kLargestPlainTiff = 3'500'000'000;
  return vips_tiffsave_target(
      image, target, "compression", VIPS_FOREIGN_TIFF_COMPRESSION_DEFLATE, "predictor",
      image->BandFmt == VIPS_FORMAT_FLOAT ? VIPS_FOREIGN_TIFF_PREDICTOR_NONE
                                          : VIPS_FOREIGN_TIFF_PREDICTOR_HORIZONTAL,
      "bigtiff", static_cast<gboolean>(VIPS_IMAGE_SIZEOF_IMAGE(image) > kLargestPlainTiff),
      nullptr);
}

int save_heif(VipsImage* image, VipsTarget* target, int quality, VipsForeignHeifCompression codec) {
  // libvips 8.15 renamed the field.
  const int source_bits = int_field(image, "heif-bitdepth", int_field(image, "bits-per-sample", 0));
  // libheif 1.15 aborts when asked for 10-bit AV1.
  const int deep_bits = source_bits == 12 || codec == VIPS_FOREIGN_HEIF_COMPRESSION_AV1 ? 12 : 10;
  return vips_heifsave_target(image, target, "Q", quality, "compression", codec, "bitdepth",
                              image->BandFmt == VIPS_FORMAT_UCHAR ? 8 : deep_bits, nullptr);
}

int save(VipsImage* image, VipsTarget* target, Codec codec, int quality) {
  switch (codec) {
    case Codec::jpeg:
      return save_jpeg(image, target, quality);
    case Codec::png:
      // On photos this is both faster and smaller than unfiltered rows at level 6.
      return vips_pngsave_target(
          image, target, "bitdepth", image->BandFmt == VIPS_FORMAT_UCHAR ? 8 : 16, "palette", FALSE,
          "filter", VIPS_FOREIGN_PNG_FILTER_PAETH, "compression", 2, nullptr);
    case Codec::webp:
      return vips_webpsave_target(image, target, "Q", quality, "lossless",
                                  static_cast<gboolean>(quality == 100), nullptr);
    case Codec::avif:
      return save_heif(image, target, quality, VIPS_FOREIGN_HEIF_COMPRESSION_AV1);
    case Codec::heic:
      return save_heif(image, target, quality, VIPS_FOREIGN_HEIF_COMPRESSION_HEVC);
    default:
      return save_tiff(image, target);
  }
}

}  // namespace

void encode(VipsImage* image, const FileFormat& format, int quality, AtomicFile& file) {
  Sink sink = {file.descriptor()};
  int status = 0;
  {
    const Owned<VipsTargetCustom> target(vips_target_custom_new());
    g_signal_connect(target.get(), "write", G_CALLBACK(on_write), &sink);
    g_signal_connect(target.get(), "read", G_CALLBACK(on_read), &sink);
    g_signal_connect(target.get(), "seek", G_CALLBACK(on_seek), &sink);
    status = save(image, VIPS_TARGET(target.get()), format.codec, quality);
  }
  if (status == 0 && sink.error_number == 0) return;
  std::string complaint = take_vips_error();
  if (complaint == "Unsupported compression") {
    complaint = message(_("libheif has no {} encoder; install its plug-in"), format.label);
  }
  fail_to_write(file.path(), sink.error_number != 0 ? g_strerror(sink.error_number) : complaint);
}

}  // namespace quatlight
