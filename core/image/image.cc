#include "core/image/image.h"

#include <cmath>
#include <numeric>

#include "core/base/aligned_floats.h"
#include "core/image/pixel_buffer.h"
#include "core/kernels/pack.h"

namespace quatlight {
namespace {

struct Contribution {
  int to;
  int from;
  float weight;
};

std::vector<Contribution> resampling(int from_length, int to_length) {
  std::vector<Contribution> contributions;
  const double step = static_cast<double>(from_length) / to_length;
  // A window one source pixel wide, averaged over, is linear interpolation.
  const double window = std::max(step, 1.0);
  for (int to = 0; to < to_length; ++to) {
    const double start = (to + 0.5) * step - window / 2;
    for (int from = static_cast<int>(std::floor(start)); from < start + window; ++from) {
      const double covered = std::min(from + 1.0, start + window) - std::max<double>(from, start);
      contributions.push_back(
          {to, std::clamp(from, 0, from_length - 1), static_cast<float>(covered / window)});
    }
  }
  return contributions;
}

Image with_height(const Image& image, int height) {
  const std::vector<Contribution> rows = resampling(image.height, height);
  Image resized({image.width, height});
  for (int channel = 0; channel < 3; ++channel) {
    for (const auto [to, from, weight] : rows) {
      const float* source = image.row(channel, from);
      float* target = resized.row(channel, to);
      for (int x = 0; x < image.width; ++x) target[x] += weight * source[x];
    }
  }
  return resized;
}

}  // namespace

float Image::mean() const {
  return static_cast<float>(std::reduce(samples.begin(), samples.end(), 0.0) /
                            static_cast<double>(samples.size()));
}

Image clipped(Image image) {
  for (float& sample : image.samples) sample = std::clamp(sample, 0.0F, 1.0F);
  return image;
}

Image crop(const Image& image, const Rect& area) {
  Image part(area.size());
  for (int channel = 0; channel < 3; ++channel) {
    for (int y = 0; y < area.height; ++y) {
      std::copy_n(image.row(channel, area.y + y) + area.x, area.width, part.row(channel, y));
    }
  }
  return part;
}

Image resize(const Image& image, Size size) {
  if (size == image.size()) return image;
  return transposed(with_height(transposed(with_height(image, size.height)), size.width));
}

Image transposed(const Image& image) {
  constexpr int kBlock = 8;  // rows read together, so that each line written is filled at once
  Image turned({image.height, image.width});
  for (int channel = 0; channel < 3; ++channel) {
    for (int top = 0; top < image.height; top += kBlock) {
      const int rows = std::min(kBlock, image.height - top);
      const float* from = image.row(channel, top);
      float* to = turned.row(channel, 0) + top;
      for (int x = 0; x < image.width; ++x, to += image.height) {
        for (ptrdiff_t y = 0; y < rows; ++y) to[y] = from[y * image.width + x];
      }
    }
  }
  return turned;
}

void paste(const Pixels& pixels, int x, int y, Image& image) {
  const Rect& area = pixels.area;
  const ptrdiff_t stride = padded_length(area.width);
  std::vector<float> scratch(3 * stride);
  const kernels::Row3 row{scratch.data(), &scratch[stride], &scratch[2 * stride]};
  for (int down = 0; down < area.height; ++down) {
    kernels::unpack(pixels.at(area.x, area.y + down), pixels.format, area.width, row);
    for (int c = 0; c < 3; ++c) std::copy_n(row[c], area.width, image.row(c, y + down) + x);
  }
}

Image read_image(const PixelSource& source, const Rect& area) {
  Image image(area.size());
  paste(PixelBuffer().read(source, area), 0, 0, image);
  return image;
}

PixelSource source_of(const Image& image) {
  return {image.size(), {SampleType::f32, false}, [&image](const Pixels& into) {
            for (int y = into.area.y; y < into.area.bottom(); ++y) {
              auto* pixel = reinterpret_cast<float*>(into.at(into.area.x, y));
              for (int x = into.area.x; x < into.area.right(); ++x) {
                for (int channel = 0; channel < 3; ++channel) *pixel++ = image.at(channel, x, y);
              }
            }
          }};
}

}  // namespace quatlight
