#include "plugin/files/enhance_file.h"

#include <optional>
#include <vector>

#include "core/inference/enhancer.h"
#include "plugin/common/colour.h"
#include "plugin/common/message.h"
#include "plugin/files/band_stream.h"
#include "plugin/files/encode.h"
#include "plugin/files/tiff_exif.h"

namespace quatlight {
namespace fs = std::filesystem;
namespace {

// Describes the result in `header`, which starts as a copy of the photo's.
Layout lay_out_result(const Photo& photo, const FileFormat& format, VipsImage* header) {
  Layout layout = photo.layout;
  layout.format = fit_to_format(photo.encoding, format, header).format();
  // Viewers heed the orientation tag only in JPEG and TIFF.
  if (layout.orientation != 1 && format.codec != Codec::jpeg && format.codec != Codec::tiff) {
    layout.size = layout.upright_size();
    layout.orientation = 1;
    vips_autorot_remove_angle(header);
  }
  header->Xsize = layout.size.width;
  header->Ysize = layout.size.height;
  // File managers would go on showing the dark picture.
  vips_image_remove(header, "jpeg-thumbnail-data");
  return layout;
}

// Not through the working format, whose round trip is not exact for every profile.
void copy_band(const Photo& photo, const Layout& layout, int top, int rows, std::byte* into) {
  const Rect area = layout.upright_area(top, rows);
  const ptrdiff_t row_bytes =
      ptrdiff_t{area.width} * babl_format_get_bytes_per_pixel(layout.format);
  std::vector<std::byte> line(row_bytes);
  const StoredRows from(photo.layout, photo.pixels.get(), 0, layout.format);
  const StoredRows to(layout, into, top, layout.format);
  for (int y = area.y; y < area.bottom(); ++y) {
    const Pixels view = {line.data(), row_bytes, {}, {area.x, y, area.width, 1}};
    from.read(view);
    to.write(view);
  }
}

}  // namespace

void write_enhanced(const Photo& photo, const fs::path& output, const FileFormat& format,
                    const BatchSettings& settings, const OnStep& on_step) {
  const Owned<VipsImage> result = header_of(photo.header.get());
  const Layout layout = lay_out_result(photo, format, result.get());
  if (std::max(layout.size.width, layout.size.height) > format.longest_side) {
    fail_to_write(
        output, message(_("{} holds at most {} pixels a side"), format.label, format.longest_side));
  }
  AtomicFile file(output, settings.overwrite);

  const ParallelFor parallel_for = threaded_for(settings.threads);
  const PixelSource source = photo.source();
  const Babl* working = working_format(photo.layout.format).babl;
  const bool unchanged = settings.options.strength == 0;
  const Enhancer enhancer(
      settings.model, settings.options,
      settings.model.stages ? survey_photo(source, parallel_for) : Survey{source.size, {}, 0});

  BandStream stream(result.get(), [&](int top, int rows, std::byte* into) {
    const double fraction = static_cast<double>(top) / layout.size.height;
    on_step(fraction);
    if (unchanged) return copy_band(photo, layout, top, rows, into);
    const StoredRows band(layout, into, top, working);
    const auto write = [&](const Pixels& tile) {
      on_step(fraction);
      band.write(tile);
    };
    enhancer.render(source, layout.upright_area(top, rows), write, parallel_for);
  });
  try {
    encode(result.get(), format, settings.quality, file);
  } catch (const Error&) {
    stream.rethrow();
    throw;
  }
  stream.rethrow();
  if (format.codec == Codec::tiff || photo.file_format->codec == Codec::tiff) {
    copy_exif(photo.path, file);
  }
  file.commit();
}

}  // namespace quatlight
