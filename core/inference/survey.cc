#include "core/inference/survey.h"

#include <cmath>
#include <numeric>

#include "core/base/aligned_floats.h"
#include "core/base/pool.h"
#include "core/image/pixel_buffer.h"
#include "core/kernels/colour.h"
#include "core/kernels/pack.h"

namespace quatlight {
namespace {

constexpr int kBandRows = 4;
constexpr int kMostRowsReadWhole = 16;  // of one thumbnail row; more are sampled by two bands
constexpr int kBlockWidth = 32;         // noise is measured in blocks of a band
constexpr int kMostBlocksInBand = 8;
constexpr float kQuietShare = 0.3F;  // the quieter blocks show noise, the others texture
constexpr float kRoundingNoise = 0.2F / 255;
constexpr float kLeastGrain = 0.1F / 255;

struct Range {
  int first;
  int count;
};

Range cell_range(int cell, int length) {
  const auto edge = [&](int64_t index) {
    return static_cast<int>(index * length / kThumbnailSide);
  };
  return {edge(cell), std::max(1, edge(cell + 1) - edge(cell))};
}

std::vector<Range> bands_of(const Range& rows) {
  if (rows.count > kMostRowsReadWhole) {
    return {{rows.first + rows.count / 4 - kBandRows / 2, kBandRows},
            {rows.first + rows.count * 3 / 4 - kBandRows / 2, kBandRows}};
  }
  std::vector<Range> bands;
  for (int done = 0; done < rows.count; done += kBandRows) {
    bands.push_back({rows.first + done, std::min(kBandRows, rows.count - done)});
  }
  return bands;
}

// A few whole rows as RGBA planes from 0 to 1.
class Band {
 public:
  void read(const PixelSource& photo, const Range& rows) {
    const int width = photo.size.width;
    stride_ = padded_length(width);
    floats_.reserve(4 * stride_ * kBandRows);
    const Pixels pixels = buffer_.read(photo, {0, rows.first, width, rows.count});
    for (int y = 0; y < rows.count; ++y) {
      const kernels::Row3 colour{row(0, y), row(1, y), row(2, y)};
      float* alpha = row(3, y);
      if (!photo.format.has_alpha) std::fill_n(alpha, width, 1.0F);
      kernels::unpack(pixels.at(0, rows.first + y), photo.format, width, colour, alpha);
      if (photo.format.type != SampleType::f32) continue;
      kernels::blend(kernels::read_only(colour), kernels::read_only(colour), 0, colour, width);
      // An infinite pixel would pass for a lamp, and a border of NaN for darkness.
      const auto* sample = reinterpret_cast<const float*>(pixels.at(0, rows.first + y));
      for (int x = 0; x < width; ++x, sample += photo.format.channels()) {
        const bool finite = std::isfinite(sample[0] + sample[1] + sample[2]);
        alpha[x] = finite ? std::clamp(alpha[x], 0.0F, 1.0F) : 0;
      }
    }
  }

  float* row(int channel, int y) { return floats_.data() + (y * 4 + channel) * stride_; }

 private:
  PixelBuffer buffer_;
  AlignedFloats floats_;
  ptrdiff_t stride_ = 0;
};

// The mean energy of the block's diagonal Haar details of one size. Texture is much the same in
// all channels and noise is not, so what they have in common counts for less.
float detail_energy(Band& band, int left, int side) {
  float energy = 0;
  for (int top = 0; top < kBandRows; top += side) {
    for (int start = left; start < left + kBlockWidth; start += side) {
      std::array<float, 3> details{};
      for (int channel = 0; channel < 3; ++channel) {
        for (int y = 0; y < side; ++y) {
          const float* row = band.row(channel, top + y) + start;
          for (int x = 0; x < side; ++x) {
            details[channel] += (2 * x < side) == (2 * y < side) ? row[x] : -row[x];
          }
        }
      }
      const float common = (details[0] + details[1] + details[2]) / 3;
      energy += 0.4F * common * common;
      for (const float detail : details) energy += 0.4F * (detail - common) * (detail - common);
    }
  }
  return energy / (kBandRows * kBlockWidth);
}

void measure_noise(Band& band, int width, std::vector<float>& energies) {
  const int blocks = std::min(width / kBlockWidth, kMostBlocksInBand);
  for (int block = 0; block < blocks; ++block) {
    const int left = block * (width / blocks);
    float green = 0;
    bool opaque = true;
    for (int y = 0; y < kBandRows; ++y) {
      green = std::reduce(band.row(1, y) + left, band.row(1, y) + left + kBlockWidth, green);
      const float* alpha = band.row(3, y) + left;
      opaque = opaque && *std::min_element(alpha, alpha + kBlockWidth) > 0;
    }
    green /= kBandRows * kBlockWidth;
    // Clipping hides noise.
    if (opaque && green > 0.5F / 255 && green < 0.9F) {
      energies.push_back((detail_energy(band, left, 2) + detail_energy(band, left, 4)) / 2);
    }
  }
}

struct ThumbnailRow {
  std::array<std::array<float, 4>, kThumbnailSide> sums{};  // colour times alpha, and alpha
  std::vector<float> noise_energies;
};

ThumbnailRow survey_row(const PixelSource& photo, int cell_row, Band& band) {
  ThumbnailRow result;
  const int width = photo.size.width;
  std::vector<float> columns(4 * static_cast<size_t>(width));
  for (const Range& rows : bands_of(cell_range(cell_row, photo.size.height))) {
    band.read(photo, rows);
    for (int y = 0; y < rows.count; ++y) {
      const float* alpha = band.row(3, y);
      for (int channel = 0; channel < 4; ++channel) {
        const float* values = band.row(channel, y);
        float* sums = &columns[ptrdiff_t{channel} * width];
        for (int x = 0; x < width; ++x) sums[x] += channel < 3 ? values[x] * alpha[x] : alpha[x];
      }
    }
    if (rows.count == kBandRows) measure_noise(band, width, result.noise_energies);
  }
  for (int cell = 0; cell < kThumbnailSide; ++cell) {
    const auto [first, count] = cell_range(cell, width);
    for (int channel = 0; channel < 4; ++channel) {
      const float* sums = &columns[ptrdiff_t{channel} * width + first];
      result.sums[cell][channel] = std::reduce(sums, sums + count);
    }
  }
  return result;
}

// Cells with nothing visible in them take the mean of the rest.
Image thumbnail_of(const std::vector<ThumbnailRow>& rows) {
  std::array<float, 4> whole{};
  for (const ThumbnailRow& row : rows) {
    for (const auto& sums : row.sums) {
      for (int channel = 0; channel < 4; ++channel) whole[channel] += sums[channel];
    }
  }
  Image thumbnail({kThumbnailSide, kThumbnailSide});
  if (whole[3] <= 0) return thumbnail;
  for (int y = 0; y < kThumbnailSide; ++y) {
    for (int x = 0; x < kThumbnailSide; ++x) {
      const auto& sums = rows[y].sums[x][3] > 0 ? rows[y].sums[x] : whole;
      for (int c = 0; c < 3; ++c) thumbnail.at(c, x, y) = sums[c] / sums[3];
    }
  }
  return thumbnail;
}

std::vector<float> noise_energies(const PixelSource& photo, const std::vector<ThumbnailRow>& rows) {
  std::vector<float> energies;
  for (const ThumbnailRow& row : rows) {
    energies.insert(energies.end(), row.noise_energies.begin(), row.noise_energies.end());
  }
  // A thumbnail row of a small photo is thinner than a band.
  if (photo.size.height < kBandRows * kThumbnailSide) {
    Band band;
    for (int y = 0; y + kBandRows <= photo.size.height; y += kBandRows) {
      band.read(photo, {y, kBandRows});
      measure_noise(band, photo.size.width, energies);
    }
  }
  return energies;
}

float grain_of(const std::vector<float>& energies) {
  if (energies.empty()) return 1;
  const float mean =
      std::reduce(energies.begin(), energies.end()) / static_cast<float>(energies.size());
  return std::min(mean / (kLeastGrain * kLeastGrain), 1.0F);
}

float noise_of(std::vector<float> energies) {
  if (energies.empty()) return kRoundingNoise;
  const auto quiet =
      energies.begin() + static_cast<ptrdiff_t>(kQuietShare * static_cast<float>(energies.size()));
  std::nth_element(energies.begin(), quiet, energies.end());
  return std::sqrt(*quiet + kRoundingNoise * kRoundingNoise);
}

}  // namespace

Survey survey_photo(const PixelSource& photo, const ParallelFor& parallel_for) {
  std::vector<ThumbnailRow> rows(kThumbnailSide);
  Pool<Band> bands;
  if (photo.size.area() > 0) {
    parallel_for(kThumbnailSide, [&](int row) {
      bands.use(std::make_unique<Band>,
                [&](Band& band) { rows[row] = survey_row(photo, row, band); });
    });
  }
  const std::vector<float> energies = noise_energies(photo, rows);
  return {photo.size, thumbnail_of(rows), noise_of(energies), grain_of(energies)};
}

}  // namespace quatlight
