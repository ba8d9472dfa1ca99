#include "core/training/example.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/base/error.h"
#include "core/training/camera.h"
#include "core/training/pair_check.h"
#include "core/training/tone_samples.h"

namespace quatlight {
namespace {

constexpr int kSmallestSide = 16;
constexpr int kCropSide = 96;
constexpr int kCropMargin = 24;
constexpr int kCropsInARun = 400;  // 144 MB
constexpr int kCheckedSide = 256;
constexpr int kSynthesisSide = 384;
constexpr float kDarkestGoodPhoto = 0.12F;

Size fitted(Size size, int longest_side) {
  const int64_t longest = std::max({size.width, size.height, longest_side});
  const auto scaled = [&](int64_t side) {
    return std::max(static_cast<int>(side * longest_side / longest), 1);
  };
  return {scaled(size.width), scaled(size.height)};
}

Image read_reduced(const PixelSource& photo, int longest_side, const ParallelFor& parallel_for) {
  Image reduced(fitted(photo.size, longest_side));
  if (photo.size.area() <= 1'000'000) {
    return resize(clipped(read_image(photo, Rect::of(photo.size))), reduced.size());
  }
  // Whole rows of the photo go to each row: less exact, in far less memory.
  const auto first_row = [&](int64_t y) {
    return static_cast<int>(y * photo.size.height / reduced.height);
  };
  parallel_for(reduced.height, [&](int y) {
    const Rect band{0, first_row(y), photo.size.width, first_row(y + 1) - first_row(y)};
    const Image row = resize(clipped(read_image(photo, band)), {reduced.width, 1});
    for (int channel = 0; channel < 3; ++channel) {
      std::copy_n(row.row(channel, 0), row.width, reduced.row(channel, y));
    }
  });
  return reduced;
}

// The colour of a wholly transparent pixel means nothing.
bool has_holes(const PixelSource& photo, const Rect& area) {
  if (!photo.format.has_alpha) return false;
  const ptrdiff_t pixel_bytes = photo.format.pixel_bytes();
  std::vector<std::byte> bytes(area.size().area() * pixel_bytes);
  photo.read({bytes.data(), area.width * pixel_bytes, photo.format, area});
  for (auto end = bytes.end(); end != bytes.begin(); end -= pixel_bytes) {
    if (std::count(end - pixel_bytes / 4, end, std::byte{0}) == pixel_bytes / 4) return true;
  }
  return false;
}

// Cells of a grid, in an order of which every beginning is spread over the whole photo.
std::vector<Rect> crop_areas(Size photo, Random& random) {
  const int side = std::min({kCropSide, photo.width / 2, photo.height / 2});
  // An even number each way, so that no cell straddles the quarter that a lone photo holds out.
  const int columns = photo.width / side / 2 * 2;
  const int rows = photo.height / side / 2 * 2;
  std::array<std::vector<Rect>, 4> quarters;
  for (int cell = 0; cell < columns * rows; ++cell) {
    const int64_t column = cell % columns;
    const int64_t row = cell / columns;
    std::vector<Rect>& quarter = quarters[2 * column / columns + 2 * (2 * row / rows)];
    quarter.push_back({static_cast<int>(column * (photo.width - side) / (columns - 1)),
                       static_cast<int>(row * (photo.height - side) / (rows - 1)), side, side});
    std::swap(quarter.back(), quarter[random.below(static_cast<int>(quarter.size()))]);
  }
  std::vector<Rect> areas(4 * quarters[0].size());
  const int first = random.below(4);
  for (int at = 0; at < columns * rows; ++at) areas[at] = quarters[(first + at) % 4][at / 4];
  return areas;
}

std::vector<Crop> read_crops(const PixelSource& dark, const PixelSource& good, int example_count,
                             Random& random) {
  const size_t wanted = std::clamp(kCropsInARun / std::max(example_count, 1), 2, 128);
  std::vector<Crop> crops;
  for (const Rect& area : crop_areas(dark.size, random)) {
    if (crops.size() == wanted) break;
    if (crops.size() == 1 && quarter_of(area, dark.size) == quarter_of(crops[0].area, dark.size)) {
      continue;
    }
    if (has_holes(dark, area) || has_holes(good, area)) continue;
    const Rect surroundings = area.grown(kCropMargin).intersection(Rect::of(dark.size));
    crops.push_back(
        {area, surroundings, read_image(dark, surroundings), clipped(read_image(good, area))});
  }
  if (crops.size() < 2) throw Error("too much of the photo is transparent");
  return crops;
}

// A lone photo shows only a quarter of itself as its held-out picture.
int reduced_side(int photo_count) {
  if (photo_count == 1) return 2 * kCheckedSide;
  return photo_count <= 60 ? kCheckedSide : kCheckedSide / 2;
}

Example unchecked_example(std::string name, const PixelSource& dark, const PixelSource& good,
                          int side, int example_count, Random& random,
                          const ParallelFor& parallel_for) {
  return {std::move(name), survey_photo(dark, parallel_for), read_reduced(dark, side, parallel_for),
          read_reduced(good, side, parallel_for), read_crops(dark, good, example_count, random)};
}

Image fitted(const Image& image, int longest_side) {
  return resize(image, fitted(image.size(), longest_side));
}

void check_large_enough(Size size) {
  if (std::min(size.width, size.height) >= kSmallestSide) return;
  throw Error(fmt::format("the photo is too small: {0}x{0} pixels is the least", kSmallestSide));
}

void check_well_lit(const Image& photo) {
  if (photo.mean() < kDarkestGoodPhoto) throw Error("the photo is too dark to count as well lit");
}

}  // namespace

int quarter_of(const Rect& area, Size photo) {
  return (area.x + area.right() > photo.width ? 1 : 0) +
         (area.y + area.bottom() > photo.height ? 2 : 0);
}

Example example_from_pair(std::string name, const PixelSource& dark, const PixelSource& good,
                          int photo_count, const ParallelFor& parallel_for) {
  check_pair_sizes(dark.size, good.size);
  check_large_enough(dark.size);
  const int side = reduced_side(photo_count);
  Random random(std::accumulate(name.begin(), name.end(), uint64_t{0},
                                [](uint64_t hash, uint8_t byte) { return 131 * hash + byte; }));
  Example example = unchecked_example(std::move(name), dark, good, std::max(side, kCheckedSide),
                                      photo_count, random, parallel_for);
  check_pair_contents(dark, good, fitted(example.dark, kCheckedSide),
                      fitted(example.good, kCheckedSide));
  example.dark = fitted(example.dark, side);
  example.good = fitted(example.good, side);
  return example;
}

std::vector<Example> examples_from_photo(const std::string& name, const PixelSource& good,
                                         const Model& start, int photo_count, uint64_t seed,
                                         const ParallelFor& parallel_for) {
  check_large_enough(good.size);
  Random random(seed);
  std::vector<Example> examples;
  if (!start.stages) {
    Example& example = examples.emplace_back(unchecked_example(
        name, good, good, reduced_side(photo_count), photo_count, random, parallel_for));
    check_well_lit(example.good);
    example.dark = darkened_as_in_paper(example.dark);
    for (Crop& crop : example.crops) crop.dark = darkened_as_in_paper(crop.dark);
    return examples;
  }

  const Image photo = read_reduced(good, kSynthesisSide, parallel_for);
  check_large_enough(photo.size());
  check_well_lit(photo);
  const int versions = std::clamp(100 / std::max(photo_count, 1), 1, 8);
  for (int version = 0; version < versions; ++version) {
    // Some stay as they are, or the model would forget to leave a good photo alone.
    const Shot shot = (version > 0 || versions == 1) && random.chance(0.15F)
                          ? Shot{photo, photo, photo}
                          : darken_photo(photo, Flaws::with, random);
    examples.push_back(unchecked_example(name, source_of(shot.dark), source_of(shot.reference),
                                         reduced_side(photo_count), photo_count * versions, random,
                                         serial_for));
  }
  return examples;
}

}  // namespace quatlight
