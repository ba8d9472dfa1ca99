// The channels of a batch of equal pictures. Within a channel the pictures lie end to end, each row
// and each picture followed by zeros. A convolution's tap is then one offset for the whole batch,
// with the zeros as its padding.
#pragma once

#include "core/base/aligned_floats.h"
#include "core/image/image.h"

namespace quatlight {

class Planes {
 public:
  // All zeros afterwards.
  void reshape(int channels, Size size, int batch);

  int channels() const { return channels_; }
  Size size() const { return size_; }
  int batch() const { return batch_; }
  ptrdiff_t pitch() const { return size_.width + 1; }
  // Of one channel, padding included.
  int length() const { return static_cast<int>(pitch()) * (size_.height + 1) * batch_; }

  float* plane(int channel) { return floats_.data() + lead_ + channel * stride_; }
  const float* plane(int channel) const { return floats_.data() + lead_ + channel * stride_; }
  float* row(int channel, int picture, int y) { return plane(channel) + row_start(picture, y); }
  const float* row(int channel, int picture, int y) const {
    return plane(channel) + row_start(picture, y);
  }

  // Kernels write over the padding; this restores it.
  void clear_padding(int channel);

  // Three channels from `first_channel` on, as a picture.
  Image image(int first_channel, int picture) const;
  void set_image(int first_channel, int picture, const Image& image);

 private:
  ptrdiff_t row_start(int picture, int y) const {
    return (picture * (size_.height + 1) + y) * pitch();
  }

  int channels_ = 0;
  Size size_;
  int batch_ = 0;
  ptrdiff_t lead_ = 0;
  ptrdiff_t stride_ = 0;
  AlignedFloats floats_;
};

// `phases` has half the size, rounded up, and channels as [phase][channel].
void split_phases(const Planes& whole, Planes& phases);
void merge_phases(const Planes& phases, Planes& whole);

}  // namespace quatlight
