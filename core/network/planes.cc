#include "core/network/planes.h"

#include "core/kernels/convolve.h"

namespace quatlight {
namespace {

// Calls `visit(row, even, odd)` with each row of the whole and its two halves among the phases.
template <typename Whole, typename Phases, typename Visit>
void for_each_row(Whole& whole, Phases& phases, const Visit& visit) {
  const int channels = whole.channels();
  for (int channel = 0; channel < channels; ++channel) {
    for (int picture = 0; picture < whole.batch(); ++picture) {
      for (int y = 0; y < whole.size().height; ++y) {
        const int even = 2 * (y % 2) * channels + channel;
        visit(whole.row(channel, picture, y), phases.row(even, picture, y / 2),
              phases.row(even + channels, picture, y / 2));
      }
    }
  }
}

}  // namespace

void Planes::reshape(int channels, Size size, int batch) {
  channels_ = channels;
  size_ = size;
  batch_ = batch;
  lead_ = padded_length(pitch() + 1);
  stride_ = padded_length(length() + lead_);
  floats_.assign_zeros(lead_ + channels * stride_);
}

void Planes::clear_padding(int channel) {
  for (int picture = 0; picture < batch_; ++picture) {
    for (int y = 0; y < size_.height; ++y) row(channel, picture, y)[size_.width] = 0;
    std::fill_n(row(channel, picture, size_.height), pitch(), 0.0F);
  }
  std::fill_n(plane(channel) + length(), kLineFloats, 0.0F);
}

Image Planes::image(int first_channel, int picture) const {
  Image image(size_);
  for (int channel = 0; channel < 3; ++channel) {
    for (int y = 0; y < size_.height; ++y) {
      std::copy_n(row(first_channel + channel, picture, y), size_.width, image.row(channel, y));
    }
  }
  return image;
}

void Planes::set_image(int first_channel, int picture, const Image& image) {
  for (int channel = 0; channel < 3; ++channel) {
    for (int y = 0; y < size_.height; ++y) {
      std::copy_n(image.row(channel, y), size_.width, row(first_channel + channel, picture, y));
    }
  }
}

// An odd width's last pair ends in the padding, so it reads a zero or is cleared afterwards.
void split_phases(const Planes& whole, Planes& phases) {
  for_each_row(whole, phases, [&](const float* row, float* even, float* odd) {
    kernels::split_pairs(row, even, odd, phases.size().width);
  });
}

void merge_phases(const Planes& phases, Planes& whole) {
  for_each_row(whole, phases, [&](float* row, const float* even, const float* odd) {
    kernels::merge_pairs(even, odd, row, phases.size().width);
    row[whole.size().width] = 0;
  });
}

}  // namespace quatlight
