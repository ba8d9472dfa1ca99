#include "core/training/synthesis/plane.h"

#include <cmath>

namespace quatlight::synthesis {
namespace {

struct Neighbours {
  int before;
  int after;
  float share;  // of `after`
};

Neighbours neighbours(int position, float factor, int length) {
  const float source = std::clamp((static_cast<float>(position) + 0.5F) / factor - 0.5F, 0.0F,
                                  static_cast<float>(length - 1));
  const int before = static_cast<int>(source);
  return {before, std::min(before + 1, length - 1), source - static_cast<float>(before)};
}

}  // namespace

Plane channel_of(const Image& image, int channel) {
  Plane plane(image.size());
  std::copy_n(image.row(channel, 0), plane.values.size(), plane.values.begin());
  return plane;
}

Plane luma_of(const Image& image) {
  Plane luma(image.size());
  const float* red = image.row(0, 0);
  const float* green = image.row(1, 0);
  const float* blue = image.row(2, 0);
  for (size_t i = 0; i < luma.values.size(); ++i) {
    luma.values[i] = 0.299F * red[i] + 0.587F * green[i] + 0.114F * blue[i];
  }
  return luma;
}

Size reduced_size(Size size, float factor) {
  return {static_cast<int>(std::ceil(static_cast<float>(size.width) / factor)),
          static_cast<int>(std::ceil(static_cast<float>(size.height) / factor))};
}

Plane reduce(const Plane& plane, int factor) {
  const auto [width, height] = plane.size;
  Plane reduced(reduced_size(plane.size, static_cast<float>(factor)));
  const float share = 1 / static_cast<float>(factor * factor);
  std::vector<float> sums(ptrdiff_t{reduced.size.width} * factor);
  for (int y = 0; y < reduced.size.height; ++y) {
    std::ranges::fill(sums, 0.0F);
    for (int step = 0; step < factor; ++step) {
      const float* source = plane.row(std::min(y * factor + step, height - 1));
      for (int x = 0; x < width; ++x) sums[x] += share * source[x];
    }
    std::fill(sums.begin() + width, sums.end(), sums[width - 1]);
    float* target = reduced.row(y);
    for (int step = 0; step < factor; ++step) {
      for (int x = 0; x < reduced.size.width; ++x) target[x] += sums[x * factor + step];
    }
  }
  return reduced;
}

Plane enlarge(const Plane& plane, float factor, Size size) {
  std::vector<Neighbours> columns(size.width);
  for (int x = 0; x < size.width; ++x) columns[x] = neighbours(x, factor, plane.size.width);
  Plane wide({size.width, plane.size.height});
  for (int y = 0; y < plane.size.height; ++y) {
    const float* source = plane.row(y);
    float* target = wide.row(y);
    for (const auto [before, after, share] : columns) {
      *target++ = source[before] + share * (source[after] - source[before]);
    }
  }
  Plane enlarged(size);
  for (int y = 0; y < size.height; ++y) {
    const auto [before, after, share] = neighbours(y, factor, plane.size.height);
    const float* above = wide.row(before);
    const float* below = wide.row(after);
    float* target = enlarged.row(y);
    for (int x = 0; x < size.width; ++x) target[x] = above[x] + share * (below[x] - above[x]);
  }
  return enlarged;
}

Plane blur(const Plane& plane) {
  const auto [width, height] = plane.size;
  Plane blurred(plane.size);
  std::vector<float> sums(width + 2);
  for (int y = 0; y < height; ++y) {
    const float* above = plane.row(std::max(y - 1, 0));
    const float* middle = plane.row(y);
    const float* below = plane.row(std::min(y + 1, height - 1));
    for (int x = 0; x < width; ++x) sums[x + 1] = above[x] + 2 * middle[x] + below[x];
    sums.front() = sums[1];
    sums.back() = sums[width];
    float* target = blurred.row(y);
    for (int x = 0; x < width; ++x) target[x] = (sums[x] + 2 * sums[x + 1] + sums[x + 2]) / 16;
  }
  return blurred;
}

}  // namespace quatlight::synthesis
