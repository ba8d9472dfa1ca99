#include "tests/experiments/sheet.h"

#include <vips/vips8>

#include "core/metrics/metrics.h"

namespace quatlight {

void save_sheet(const std::vector<Image>& pictures, int columns, int cell_side,
                const std::filesystem::path& path) {
  using vips::VImage;
  std::vector<VImage> cells;
  for (const Image& picture : pictures) {
    const int longest = std::max(picture.width, picture.height);
    Image cell = rounded_to_8_bits(resize(
        picture, {picture.width * cell_side / longest, picture.height * cell_side / longest}));
    std::vector<VImage> planes;
    planes.reserve(3);
    for (int channel = 0; channel < 3; ++channel) {
      planes.push_back(VImage::new_from_memory(cell.row(channel, 0),
                                               cell.size().area() * sizeof(float), cell.width,
                                               cell.height, 1, VIPS_FORMAT_FLOAT));
    }
    cells.push_back((VImage::bandjoin(planes) * 255).rint().cast(VIPS_FORMAT_UCHAR).copy_memory());
  }
  VImage::arrayjoin(cells, VImage::option()
                               ->set("across", columns)
                               ->set("shim", 4)
                               ->set("background", 255.0)
                               ->set("halign", VIPS_ALIGN_CENTRE)
                               ->set("valign", VIPS_ALIGN_CENTRE))
      .copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_sRGB))
      .write_to_file(path.c_str());
}

}  // namespace quatlight
