#include "core/metrics/metrics.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/base/error.h"

namespace quatlight {
namespace {

constexpr int kLevels = 256;
constexpr float kWhite = kLevels - 1;

void require_same_size(const Image& picture, const Image& reference) {
  if (picture.size() == reference.size()) return;
  throw Error(fmt::format("the pictures differ in size: {}x{} and {}x{}", picture.width,
                          picture.height, reference.width, reference.height));
}

int level_of(float sample) {
  return sample > 0 ? static_cast<int>(std::rint(std::min(sample, 1.0F) * kWhite)) : 0;
}

std::vector<double> histogram(const Image& picture) {
  std::vector<double> shares(size_t{3} * kLevels);
  for (int channel = 0; channel < 3; ++channel) {
    const float* plane = picture.row(channel, 0);
    for (int64_t at = 0; at < picture.size().area(); ++at) {
      ++shares[channel * kLevels + level_of(plane[at])];
    }
  }
  for (double& share : shares) share /= static_cast<double>(picture.samples.size());
  return shares;
}

template <typename Term>
double sum_over_bins(const Image& picture, const Image& reference, const Term& term) {
  require_same_size(picture, reference);
  const std::vector<double> found = histogram(picture);
  return std::inner_product(found.begin(), found.end(), histogram(reference).begin(), 0.0,
                            std::plus(), term);
}

std::vector<float> gaussian_window(int room) {
  std::vector<float> taps(std::min(room, 11));
  for (size_t tap = 0; tap < taps.size(); ++tap) {
    const double sigmas = (static_cast<double>(2 * tap + 1) - static_cast<double>(taps.size())) / 3;
    taps[tap] = static_cast<float>(std::exp(-sigmas * sigmas / 2));
  }
  const float total = std::reduce(taps.begin(), taps.end());
  for (float& tap : taps) tap /= total;
  return taps;
}

// SSIM needs only the means and mean squares of the two pictures' sum and difference: four blurs
// where the usual form has five. It goes row by row, so that all of it stays in cache.
class SsimRows {
 public:
  explicit SsimRows(Size size)
      : across_(gaussian_window(size.width)), down_(gaussian_window(size.height)) {
    for (auto& column_sums : columns_) column_sums.resize(size.width);
    for (auto& window_sums : windows_) window_sums.resize(size.width - across_.size() + 1);
  }

  int window_height() const { return static_cast<int>(down_.size()); }

  // The mean over the windows whose top rows start here.
  double mean_below(const float* first, const float* second) {
    blur_down(first, second);
    blur_across();
    auto& [sum, difference, sum_squared, difference_squared] = windows_;
    constexpr float kMeanFloor = 2 * 0.01F * 0.01F;
    constexpr float kVarianceFloor = 2 * 0.03F * 0.03F;
    for (size_t x = 0; x < sum.size(); ++x) {
      const float together = (sum[x] + 1) * (sum[x] + 1) + kMeanFloor;
      const float apart = difference[x] * difference[x];
      const float varying_together = sum_squared[x] - sum[x] * sum[x] + kVarianceFloor;
      const float varying_apart = difference_squared[x] - apart;
      sum[x] = (together - apart) * (varying_together - varying_apart) /
               ((together + apart) * (varying_together + varying_apart));
    }
    return std::reduce(sum.begin(), sum.end(), 0.0) / static_cast<double>(sum.size());
  }

 private:
  void blur_down(const float* first, const float* second) {
    for (auto& column_sums : columns_) std::ranges::fill(column_sums, 0);
    const size_t width = columns_[0].size();
    for (const float tap : down_) {
      // The sum is centred on zero, so that less of its variance is lost to rounding.
      add_moments(tap, first, second, 1, -1, columns_[0], columns_[2]);
      add_moments(tap, first, second, -1, 0, columns_[1], columns_[3]);
      first += width;
      second += width;
    }
  }

  static void add_moments(float tap, const float* first, const float* second, float sign,
                          float offset, std::vector<float>& means, std::vector<float>& squares) {
    for (size_t x = 0; x < means.size(); ++x) {
      const float value = first[x] + sign * second[x] + offset;
      means[x] += tap * value;
      squares[x] += tap * value * value;
    }
  }

  void blur_across() {
    for (size_t moment = 0; moment < windows_.size(); ++moment) {
      std::vector<float>& sums = windows_[moment];
      std::ranges::fill(sums, 0);
      const float* source = columns_[moment].data();
      for (const float tap : across_) {
        for (size_t x = 0; x < sums.size(); ++x) sums[x] += tap * source[x];
        ++source;
      }
    }
  }

  std::vector<float> across_;
  std::vector<float> down_;
  std::array<std::vector<float>, 4> columns_;
  std::array<std::vector<float>, 4> windows_;
};

}  // namespace

double mean_squared_error(const Image& picture, const Image& reference) {
  require_same_size(picture, reference);
  const double total = std::transform_reduce(
      picture.samples.begin(), picture.samples.end(), reference.samples.begin(), 0.0, std::plus(),
      [](double found, double wanted) { return (found - wanted) * (found - wanted); });
  return total * kWhite * kWhite / static_cast<double>(picture.samples.size());
}

double psnr(double mean_squared_error) {
  return 10 * std::log10(kWhite * kWhite / mean_squared_error);
}

double psnr(const Image& picture, const Image& reference) {
  return psnr(mean_squared_error(picture, reference));
}

double ssim(const Image& picture, const Image& reference) {
  require_same_size(picture, reference);
  SsimRows rows(picture.size());
  const int row_count = picture.height - rows.window_height() + 1;
  double total = 0;
  for (int channel = 0; channel < 3; ++channel) {
    for (int y = 0; y < row_count; ++y) {
      total += rows.mean_below(picture.row(channel, y), reference.row(channel, y));
    }
  }
  return total / (3.0 * row_count);
}

double chi_square(const Image& picture, const Image& reference) {
  return sum_over_bins(picture, reference, [](double found, double wanted) {
    return wanted > 0 ? (found - wanted) * (found - wanted) / wanted : 0;
  });
}

double intersection(const Image& picture, const Image& reference) {
  return sum_over_bins(picture, reference,
                       [](double found, double wanted) { return std::min(found, wanted); });
}

Metrics measure(const Image& picture, const Image& reference) {
  const double mse = mean_squared_error(picture, reference);
  return {mse, psnr(mse), ssim(picture, reference), chi_square(picture, reference),
          intersection(picture, reference)};
}

Image rounded_to_8_bits(Image picture) {
  for (float& sample : picture.samples) sample = static_cast<float>(level_of(sample)) / kWhite;
  return picture;
}

}  // namespace quatlight
