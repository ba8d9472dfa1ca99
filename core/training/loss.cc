#include "core/training/loss.h"

#include <array>
#include <cmath>
#include <numeric>

#include "core/base/aligned_floats.h"
#include "core/kernels/convolve.h"

namespace quatlight {
namespace {

constexpr int kWindow = 11;

// Planes of one picture's size, with zeros before and after for the window to run into.
class WindowedPlanes {
 public:
  WindowedPlanes(Size size, int count)
      : width_(size.width),
        length_(static_cast<int>(size.area())),
        lead_(padded_length((kWindow / 2) * (width_ + 1))),
        stride_(padded_length(length_ + lead_)) {
    floats_.assign_zeros(lead_ + (count + 1) * stride_);
    for (int index = 0; index < kWindow; ++index) {
      const int distance = index - kWindow / 2;
      window_[index] = std::exp(static_cast<float>(-distance * distance) / (2 * 1.5F * 1.5F));
    }
    const float total = std::reduce(window_.begin(), window_.end());
    for (float& weight : window_) weight /= total;
  }

  float* operator[](int index) { return floats_.data() + lead_ + (index + 1) * stride_; }

  // Rows wrap into each other, which only touches windows that overhang the picture.
  void blur(float* plane) {
    float* scratch = floats_.data() + lead_;
    blur_along(plane, 1, scratch);
    blur_along(scratch, width_, plane);
  }

 private:
  void blur_along(const float* source, ptrdiff_t step, float* target) {
    std::array<const float*, kWindow> taps{};
    for (int index = 0; index < kWindow; ++index)
      taps[index] = source + (index - kWindow / 2) * step;
    const float no_bias = 0;
    kernels::convolve({taps, {&target, 1}, window_.data(), &no_bias, Activation::none, length_});
    std::fill_n(target + length_, kLineFloats, 0.0F);
  }

  ptrdiff_t width_;
  int length_;
  ptrdiff_t lead_;
  ptrdiff_t stride_;
  std::array<float, kWindow> window_{};
  AlignedFloats floats_;
};

// Takes the windows' statistics, and leaves in the first three the derivatives of `weights` times
// SSIM by the means of x, x y and x² + y². The last gets the weighted SSIM itself.
void differentiate_ssim(float* __restrict mean_x, float* __restrict products,
                        float* __restrict squares, float* __restrict mean_y,
                        const float* __restrict weights, int length) {
  constexpr float kC1 = 0.01F * 0.01F;
  constexpr float kC2 = 0.03F * 0.03F;
  for (int at = 0; at < length; ++at) {
    const float x = mean_x[at];
    const float y = mean_y[at];
    const float brightness = 2 * x * y + kC1;
    const float structure = 2 * (products[at] - x * y) + kC2;
    const float brightness_norm = x * x + y * y + kC1;
    const float structure_norm = squares[at] - x * x - y * y + kC2;
    const float inverse = 1 / (brightness_norm * structure_norm);
    const float scale = weights[at] * inverse;
    const float ssim = brightness * structure * scale;
    mean_x[at] = 2 * y * (structure - brightness) * scale -
                 2 * x * ssim * (structure_norm - brightness_norm) * inverse;
    products[at] = 2 * brightness * scale;
    squares[at] = -ssim * brightness_norm * inverse;
    mean_y[at] = ssim;
  }
}

void add_ssim(float weight, const Image& result, const Image& target, int border, Loss& loss) {
  const Rect centres = Rect::of(result.size()).grown(-border - kWindow / 2);
  if (centres.empty()) return;
  const auto length = static_cast<int>(result.size().area());
  WindowedPlanes planes(result.size(), 5);
  float* weights = planes[4];
  for (ptrdiff_t y = centres.y; y < centres.bottom(); ++y) {
    std::fill_n(weights + y * result.width + centres.x, centres.width,
                weight / static_cast<float>(3 * centres.size().area()));
  }
  float* mean_x = planes[0];
  float* products = planes[1];
  float* squares = planes[2];
  float* mean_y = planes[3];
  loss.value += weight;
  for (int channel = 0; channel < 3; ++channel) {
    const float* x = result.row(channel, 0);
    const float* y = target.row(channel, 0);
    std::copy_n(x, length, mean_x);
    std::copy_n(y, length, mean_y);
    for (int at = 0; at < length; ++at) products[at] = x[at] * y[at];
    for (int at = 0; at < length; ++at) squares[at] = x[at] * x[at] + y[at] * y[at];
    for (float* plane : {mean_x, products, squares, mean_y}) planes.blur(plane);
    differentiate_ssim(mean_x, products, squares, mean_y, weights, length);
    loss.value -= std::reduce(mean_y, mean_y + length);
    for (float* plane : {mean_x, products, squares}) planes.blur(plane);
    float* gradient = loss.gradient.row(channel, 0);
    for (int at = 0; at < length; ++at) {
      gradient[at] -= mean_x[at] + products[at] * y[at] + 2 * squares[at] * x[at];
    }
  }
}

}  // namespace

Loss measure_loss(const LossMix& mix, const Image& result, const Image& target, int border) {
  Loss loss{0, Image(result.size())};
  const Rect inner = Rect::of(result.size()).grown(-border);
  const auto count = static_cast<float>(3 * inner.size().area());
  const float mse = mix.mse / count;
  const float l1 = mix.l1 / count;
  std::vector<float> column_sums(result.width);
  for (int channel = 0; channel < 3; ++channel) {
    for (int y = inner.y; y < inner.bottom(); ++y) {
      const float* made = result.row(channel, y);
      const float* wanted = target.row(channel, y);
      float* gradient = loss.gradient.row(channel, y);
      for (int x = inner.x; x < inner.right(); ++x) {
        const float error = made[x] - wanted[x];
        column_sums[x] += mse * error * error + l1 * std::abs(error);
        gradient[x] = 2 * mse * error + (error == 0 ? 0 : std::copysign(l1, error));
      }
    }
  }
  loss.value = std::reduce(column_sums.begin(), column_sums.end());
  if (mix.ssim != 0) add_ssim(mix.ssim, result, target, border, loss);
  return loss;
}

}  // namespace quatlight
