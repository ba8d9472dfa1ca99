#include "core/training/pair_check.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "core/base/error.h"

namespace quatlight {
namespace {

constexpr int kSearchRadius = 10;
constexpr float kLeastLikeness = 0.3F;  // of one scene's edges, where they are aligned
constexpr float kSwappedRatio = 1.3F;   // an edit may well be a little darker than its source

// Gradients of brightness with their lengths evened out, which leaves the edges' places and
// directions and little of the exposure.
class Edges {
 public:
  explicit Edges(const Image& image)
      : size_{image.width - 2, image.height - 2}, slopes_(2 * size_.area()) {
    const auto brightness = [&](int x, int y) {
      return image.at(0, x, y) + 2 * image.at(1, x, y) + image.at(2, x, y);
    };
    std::vector<float> lengths;
    for (int y = 0; y < size_.height; ++y) {
      for (int x = 0; x < size_.width; ++x) {
        float* slope = &slopes_[2 * lengths.size()];
        slope[0] = brightness(x + 2, y + 1) - brightness(x, y + 1);
        slope[1] = brightness(x + 1, y + 2) - brightness(x + 1, y);
        lengths.push_back(std::sqrt(slope[0] * slope[0] + slope[1] * slope[1]));
      }
    }
    const float typical =
        std::reduce(lengths.begin(), lengths.end(), 0.0F) / static_cast<float>(lengths.size());
    flat_ = typical < 1e-5F;
    for (size_t at = 0; at < slopes_.size(); ++at) {
      slopes_[at] /= lengths[at / 2] + typical / 2 + 1e-5F;
    }
  }

  bool flat() const { return flat_; }

  // The cosine between these edges and the other's, read `dx`, `dy` further on.
  float likeness(const Edges& other, int dx, int dy) const {
    const Rect shared = Rect::of(size_).intersection({-dx, -dy, size_.width, size_.height});
    float product = 0;
    for (int y = shared.y; y < shared.bottom(); ++y) {
      const float* row = at(shared.x, y);
      product += std::transform_reduce(row, row + ptrdiff_t{2} * shared.width,
                                       other.at(shared.x + dx, y + dy), 0.0F);
    }
    return product / static_cast<float>(shared.size().area());
  }

 private:
  const float* at(int x, int y) const { return &slopes_[2 * (ptrdiff_t{y} * size_.width + x)]; }

  Size size_;
  std::vector<float> slopes_;  // [y][x][across, down]
  bool flat_;
};

// Tripods shift by a pixel too, so that much counts as in place.
struct Match {
  float in_place = 1;
  float best = 1;  // at any shift

  bool displaced() const { return best > in_place + 0.1F; }
};

// Pictures that are too small to judge, or both blank, count as aligned.
Match match(const Image& dark, const Image& good) {
  const int radius = std::min(kSearchRadius, std::min(dark.width, dark.height) / 4);
  if (radius < 2) return {};
  const Edges first(dark);
  const Edges second(good);
  if (first.flat() && second.flat()) return {};
  const float scale =
      std::sqrt(first.likeness(first, 0, 0) * second.likeness(second, 0, 0)) + 1e-6F;
  const auto best_within = [&](int reach) {
    float best = 0;
    for (int dy = -reach; dy <= reach; ++dy) {
      for (int dx = -reach; dx <= reach; ++dx)
        best = std::max(best, first.likeness(second, dx, dy));
    }
    return best / scale;
  };
  const float in_place = best_within(1);
  return {in_place, in_place > 0.85F ? in_place : best_within(radius)};
}

// Nine patches vote, so that a turn or zoom shows and one moving object does not. Each is reduced
// by `step`.
bool most_patches_displaced(const PixelSource& dark, const PixelSource& good, int step) {
  constexpr int kSide = 48;
  const Size patch{std::min(kSide * step, dark.size.width),
                   std::min(kSide * step, dark.size.height)};
  const Size reduced{std::max(patch.width / step, 1), std::max(patch.height / step, 1)};
  int votes = 0;
  int clear_patches = 0;
  for (int index = 0; index < 9; ++index) {
    const Rect area{(dark.size.width - patch.width) * (1 + index % 3 * 3) / 8,
                    (dark.size.height - patch.height) * (1 + index / 3 * 3) / 8, patch.width,
                    patch.height};
    const auto read = [&](const PixelSource& photo) {
      return resize(clipped(read_image(photo, area)), reduced);
    };
    const Match found = match(read(dark), read(good));
    if (found.best < kLeastLikeness + 0.1F) continue;
    ++clear_patches;
    if (found.displaced()) ++votes;
  }
  return votes >= 2 && 2 * votes >= clear_patches;
}

}  // namespace

void check_pair_sizes(Size dark, Size good) {
  if (dark == good) return;
  throw Error(fmt::format("the two photos differ in size: {}x{} and {}x{}", dark.width, dark.height,
                          good.width, good.height));
}

void check_pair_contents(const PixelSource& dark, const PixelSource& good,
                         const Image& reduced_dark, const Image& reduced_good) {
  const int step = std::max(std::max(reduced_dark.width, reduced_dark.height) / 64, 1);
  const Size small{std::max(reduced_dark.width / step, 1), std::max(reduced_dark.height / step, 1)};
  const Match whole = match(resize(reduced_dark, small), resize(reduced_good, small));
  if (whole.best < kLeastLikeness) throw Error("the two photos show different scenes");

  if (whole.displaced() ||
      most_patches_displaced(source_of(reduced_dark), source_of(reduced_good), 1) ||
      most_patches_displaced(dark, good, 4) || most_patches_displaced(dark, good, 1)) {
    throw Error("the two photos are misaligned: one is shifted, turned or zoomed");
  }
  if (reduced_dark.mean() > kSwappedRatio * reduced_good.mean()) {
    throw Error("the two photos are swapped: the dark one is the brighter");
  }
}

}  // namespace quatlight
