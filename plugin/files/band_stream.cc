#include "plugin/files/band_stream.h"

#include <algorithm>
#include <cstring>

namespace quatlight {
namespace {

// Tall enough that the rows which neighbouring bands both need cost little.
constexpr int kBandRows = 512;

}  // namespace

BandStream::BandStream(VipsImage* image, MakeBand make_band)
    : make_band_(std::move(make_band)),
      row_bytes_(static_cast<ptrdiff_t>(VIPS_IMAGE_SIZEOF_LINE(image))),
      height_(image->Ysize) {
  for (auto& band : bands_) {
    band = std::make_unique_for_overwrite<std::byte[]>(row_bytes_ * std::min(kBandRows, height_));
  }
  // One worker asks for the rows in order.
  vips_image_set_int(image, VIPS_META_CONCURRENCY, 1);
  if (vips_image_generate(image, nullptr, fill, nullptr, this, nullptr) != 0) throw_vips_error();
}

void BandStream::rethrow() const {
  if (failure_) std::rethrow_exception(failure_);
}

int BandStream::fill(VipsRegion* region, void* /*sequence*/, void* stream, void* /*unused*/,
                     gboolean* /*stop*/) {
  BandStream& self = *static_cast<BandStream*>(stream);
  const std::lock_guard lock(self.mutex_);
  if (self.failure_) return -1;
  try {
    const VipsRect& area = region->valid;
    const size_t pixel_bytes = VIPS_IMAGE_SIZEOF_PEL(region->im);
    for (int y = area.top; y < area.top + area.height; ++y) {
      std::memcpy(VIPS_REGION_ADDR(region, area.left, y), self.row(y) + area.left * pixel_bytes,
                  area.width * pixel_bytes);
    }
    return 0;
  } catch (...) {
    self.failure_ = std::current_exception();
    return -1;
  }
}

const std::byte* BandStream::row(int y) {
  const int index = y / kBandRows;
  if (index != ready_) {
    if (index != coming_) start_band(index, std::launch::deferred);
    work_.get();
    ready_ = index;
    coming_ = -1;
    if ((index + 1) * kBandRows < height_) start_band(index + 1, std::launch::async);
  }
  return &bands_[index % 2][y % kBandRows * row_bytes_];
}

void BandStream::start_band(int index, std::launch policy) {
  coming_ = index;
  const int top = index * kBandRows;
  work_ = std::async(policy, make_band_, top, std::min(kBandRows, height_ - top),
                     bands_[index % 2].get());
}

}  // namespace quatlight
