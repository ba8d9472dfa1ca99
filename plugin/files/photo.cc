#include "plugin/files/photo.h"

#include <algorithm>
#include <cstring>

#include "plugin/common/message.h"

namespace quatlight {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void fail_to_decode(const FileFormat& format) {
  fail(_("this {} file is damaged, cut short or of an unknown kind ({})"), format.label,
       take_vips_error());
}

// Reads the header only. Naming the loader keeps libvips from taking "[...]" in a name for options.
template <typename... Options>
Owned<VipsImage> open_image(const fs::path& path, const FileFormat& format, Options... options) {
  // libjpeg only warns of corrupt data, and paints the rest of the picture grey.
  const VipsFailOn fail_on =
      format.codec == Codec::jpeg ? VIPS_FAIL_ON_WARNING : VIPS_FAIL_ON_ERROR;
  VipsImage* image = nullptr;
  if (vips_call(format.loader, path.c_str(), &image, "access", VIPS_ACCESS_SEQUENTIAL, "fail_on",
                fail_on, options..., nullptr) != 0) {
    fail_to_decode(format);
  }
  return Owned<VipsImage>(image);
}

void check_size(Size size) {
  if (size.area() <= kMostPixels && std::max(size.width, size.height) <= kLongestSide) return;
  fail(_("{}x{} pixels is past the limit of {} megapixels and {} pixels a side"), size.width,
       size.height, kMostPixels / 1'000'000, kLongestSide);
}

// Writing back only the first of them would lose the rest unnoticed.
void refuse_several_pictures(const fs::path& path, const FileFormat& format, VipsImage* first) {
  const int pages = int_field(first, VIPS_META_N_PAGES, 1);
  if (pages == 1) return;
  if (format.codec == Codec::webp) throw Error(_("is an animation, not a photo"));
  // A smaller second page is a thumbnail or a pyramid.
  if (format.codec == Codec::tiff && open_image(path, format, "page", 1)->Xsize >= first->Xsize) {
    fail(_("has {} pages or layers; only single pictures can be enhanced"), pages);
  }
}

void decode(VipsImage* image, const Photo& photo, const OnStep& on_step) {
  constexpr int kStripRows = 16;
  const ptrdiff_t row_bytes = photo.layout.row_bytes();
  const Owned<VipsRegion> region(vips_region_new(image));
  for (int top = 0; top < image->Ysize; top += kStripRows) {
    on_step(static_cast<double>(top) / image->Ysize);
    const VipsRect strip = {0, top, image->Xsize, std::min(kStripRows, image->Ysize - top)};
    if (vips_region_prepare(region.get(), &strip) != 0) fail_to_decode(*photo.file_format);
    for (int y = top; y < top + strip.height; ++y) {
      std::memcpy(&photo.pixels[y * row_bytes], VIPS_REGION_ADDR(region.get(), 0, y), row_bytes);
    }
  }
}

}  // namespace

PixelSource Photo::source() const {
  return {layout.upright_size(), encoding.working().pixels,
          [owner = pixels, rows = StoredRows(layout, pixels.get(), 0),
           convert = encoding.to_working()](const Pixels& into) { rows.read(into, convert); }};
}

Photo read_photo(const fs::path& path, const OnStep& on_step) try {
  Photo photo;
  photo.path = path;
  photo.file_format = &format_of_file(path);
  vips_error_clear();
  Owned<VipsImage> image = open_image(path, *photo.file_format);
  const Size size = {image->Xsize, image->Ysize};
  check_size(size);
  refuse_several_pictures(path, *photo.file_format, image.get());

  photo.encoding = normalise(image, *photo.file_format);
  photo.header = header_of(image.get());
  photo.layout = {size, vips_image_get_orientation(image.get()), photo.encoding.format()};
  photo.pixels = std::make_unique_for_overwrite<std::byte[]>(photo.byte_count());
  decode(image.get(), photo, on_step);
  return photo;
} catch (const Cancelled&) {
  throw;
} catch (const std::exception& error) {
  fail_on(path, cause_of(error));
}

}  // namespace quatlight
