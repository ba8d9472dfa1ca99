// Feeds an encoder band by band, making the next band while the encoder works through this one.
#pragma once

#include <array>
#include <exception>
#include <functional>
#include <future>
#include <mutex>

#include "plugin/files/vips_image.h"

namespace quatlight {

class BandStream {
 public:
  using MakeBand = std::function<void(int top, int rows, std::byte* into)>;

  // Becomes the source of the image's pixels, and must outlive every use of them.
  BandStream(VipsImage* image, MakeBand make_band);

  // What `make_band` threw, which libvips knows only as a failure.
  void rethrow() const;

 private:
  static int fill(VipsRegion* region, void* sequence, void* stream, void* unused, gboolean* stop);
  const std::byte* row(int y);
  void start_band(int index, std::launch policy);

  MakeBand make_band_;
  ptrdiff_t row_bytes_;
  int height_;
  std::array<std::unique_ptr<std::byte[]>, 2> bands_;  // for even and odd indices
  int ready_ = -1;
  int coming_ = -1;
  std::exception_ptr failure_;
  std::mutex mutex_;
  std::future<void> work_;  // last, so that it is waited for before the rest goes
};

}  // namespace quatlight
