#include "plugin/files/enhance_file.h"

#include <algorithm>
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

struct Target {
  Encoding encoding;
  Layout layout;
};

// Also describes it in `header`, which starts as a copy of the photo's.
Target target_for(const Photo& photo, const FileFormat& format, VipsImage* header) {
  const Encoding encoding = fit_to_format(photo.encoding, format, header);
  Layout layout = photo.layout;
  layout.format = encoding.format();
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
  return {encoding, layout};
}

BandStream::MakeBand copier(const Photo& photo, const Target& target, const OnStep& on_step) {
  const Layout& layout = target.layout;
  return [&, convert = target.encoding.from(photo.encoding),
          keep = Convert(Conversion(layout.format, layout.format))](int top, int rows,
                                                                    std::byte* into) {
    on_step(static_cast<double>(top) / layout.size.height);
    const Rect area = layout.upright_area(top, rows);
    std::vector<std::byte> line(static_cast<size_t>(area.width) *
                                babl_format_get_bytes_per_pixel(layout.format));
    const StoredRows from(photo.layout, photo.pixels.get(), 0);
    const StoredRows to(layout, into, top);
    for (int y = area.y; y < area.bottom(); ++y) {
      const Pixels view = {line.data(), std::ssize(line), {}, {area.x, y, area.width, 1}};
      from.read(view, convert);
      to.write(view, keep);
    }
  };
}

BandStream::MakeBand brightener(const Photo& photo, const Target& target,
                                const BatchSettings& settings, const OnStep& on_step) {
  const ParallelFor parallel_for = threaded_for(settings.threads);
  const PixelSource source = photo.source();
  const Layout layout = target.layout;
  const Convert to_stored = target.encoding.from_working(photo.encoding);
  const auto enhancer = std::make_shared<const Enhancer>(
      settings.model, settings.options,
      settings.model.stages ? survey_photo(source, parallel_for) : Survey{source.size, {}, 0});
  return [=, &on_step](int top, int rows, std::byte* into) {
    const StoredRows band(layout, into, top);
    const auto write = [&](const Pixels& tile) {
      on_step(static_cast<double>(top) / layout.size.height);
      band.write(tile, to_stored);
    };
    enhancer->render(source, layout.upright_area(top, rows), write, parallel_for);
  };
}

}  // namespace

void write_enhanced(const Photo& photo, const fs::path& output, const FileFormat& format,
                    const BatchSettings& settings, const OnStep& on_step) {
  const Owned<VipsImage> result = header_of(photo.header.get());
  const Target target = target_for(photo, format, result.get());
  if (std::max(result->Xsize, result->Ysize) > format.longest_side) {
    fail_to_write(
        output, message(_("{} holds at most {} pixels a side"), format.label, format.longest_side));
  }
  AtomicFile file(output, settings.overwrite);
  BandStream stream(result.get(), settings.options.strength == 0
                                      ? copier(photo, target, on_step)
                                      : brightener(photo, target, settings, on_step));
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
