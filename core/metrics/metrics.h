// The first paper's five measures of how near a picture is to its reference. Samples run from 0 to
// 1 and are not clipped. Each function throws Error if the sizes differ.
#pragma once

#include "core/image/image.h"

namespace quatlight {

// In 8-bit levels, squared.
double mean_squared_error(const Image& picture, const Image& reference);

// In decibels; infinite for equal pictures.
double psnr(double mean_squared_error);
double psnr(const Image& picture, const Image& reference);

// The mean over the channels, with an 11x11 Gaussian window of sigma 1.5 wherever it fits whole.
// The window of a picture under 11 pixels wide or high is cut down to fit.
double ssim(const Image& picture, const Image& reference);

// Both compare histograms of 256 bins for each of R, G and B, which together sum to 1.
double chi_square(const Image& picture, const Image& reference);    // 0 for equal ones
double intersection(const Image& picture, const Image& reference);  // 1 for equal ones

struct Metrics {
  double mse = 0;
  double psnr = 0;
  double ssim = 0;
  double chi_square = 0;
  double intersection = 0;
};

Metrics measure(const Image& picture, const Image& reference);

// As an 8-bit file would hold it: clipped and rounded.
Image rounded_to_8_bits(Image picture);

}  // namespace quatlight
