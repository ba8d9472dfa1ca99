#include "core/kernels/pack.h"

#include <algorithm>
#include <limits>
#include <type_traits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/pack.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/kernels/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace quatlight::kernels::HWY_NAMESPACE {

template <typename T, int kChannels>
struct Layout {
  using Tag = hn::Rebind<T, Floats>;
  using Samples = hn::Vec<Tag>;
  static constexpr auto kWhite = static_cast<float>(std::numeric_limits<T>::max());

  static HWY_INLINE Vector widen(Samples samples) {
    if constexpr (std::is_same_v<T, float>) {
      constexpr float kLargest = 1e30F;
      return clamp(hn::IfThenZeroElse(hn::IsNaN(samples), samples), all(-kLargest), all(kLargest));
    } else {
      return hn::ConvertTo(Floats(), hn::PromoteTo(hn::RebindToSigned<Floats>(), samples)) *
             all(1 / kWhite);
    }
  }

  static HWY_INLINE Samples narrow(const float* from) {
    if constexpr (std::is_same_v<T, float>) {
      return load(from);
    } else {
      return hn::DemoteTo(Tag(), hn::NearestInt(clamp_to_unit(load(from)) * all(kWhite)));
    }
  }

  static HWY_INLINE void unpack_vector(const T* pixels, const Row3& colour, float* alpha,
                                       ptrdiff_t x) {
    Samples samples[4];
    if constexpr (kChannels == 3) {
      hn::LoadInterleaved3(Tag(), pixels, samples[0], samples[1], samples[2]);
    } else {
      hn::LoadInterleaved4(Tag(), pixels, samples[0], samples[1], samples[2], samples[3]);
      if (alpha) store(widen(samples[3]), alpha + x);
    }
    QUATLIGHT_UNROLL for (int c = 0; c < 3; ++c) store(widen(samples[c]), colour[c] + x);
  }

  static HWY_INLINE void pack_vector(const ConstRow3& colour, ptrdiff_t x, const T* original,
                                     T* pixels) {
    const Samples red = narrow(colour[0] + x);
    const Samples green = narrow(colour[1] + x);
    const Samples blue = narrow(colour[2] + x);
    if constexpr (kChannels == 3) {
      hn::StoreInterleaved3(red, green, blue, Tag(), pixels);
    } else {
      Samples samples[4];
      hn::LoadInterleaved4(Tag(), original, samples[0], samples[1], samples[2], samples[3]);
      hn::StoreInterleaved4(red, green, blue, samples[3], Tag(), pixels);
    }
  }

  static void unpack(const std::byte* bytes, int length, Row3 colour, float* alpha) {
    const auto* pixels = reinterpret_cast<const T*>(bytes);
    ptrdiff_t x = 0;
    for (; x + kLanes <= length; x += kLanes) {
      unpack_vector(pixels + x * kChannels, colour, alpha, x);
    }
    if (x == length) return;
    T rest[kLanes * kChannels] = {};
    std::copy_n(pixels + x * kChannels, (length - x) * kChannels, rest);
    unpack_vector(rest, colour, alpha, x);
  }

  static void pack(ConstRow3 colour, const std::byte* original_bytes, int length,
                   std::byte* bytes) {
    const auto* original = reinterpret_cast<const T*>(original_bytes);
    auto* pixels = reinterpret_cast<T*>(bytes);
    ptrdiff_t x = 0;
    for (; x + kLanes <= length; x += kLanes) {
      pack_vector(colour, x, original + x * kChannels, pixels + x * kChannels);
    }
    if (x == length) return;
    T rest[kLanes * kChannels] = {};
    std::copy_n(original + x * kChannels, (length - x) * kChannels, rest);
    pack_vector(colour, x, rest, rest);
    std::copy_n(rest, (length - x) * kChannels, pixels + x * kChannels);
  }
};

template <typename T, typename Task>
void with_channels(PixelFormat format, const Task& task) {
  format.has_alpha ? task(Layout<T, 4>()) : task(Layout<T, 3>());
}

template <typename Task>
void with_layout(PixelFormat format, const Task& task) {
  if (format.type == SampleType::u8) with_channels<uint8_t>(format, task);
  if (format.type == SampleType::u16) with_channels<uint16_t>(format, task);
  if (format.type == SampleType::f32) with_channels<float>(format, task);
}

void unpack(const std::byte* pixels, PixelFormat format, int length, const Row3& colour,
            float* alpha) {
  with_layout(format, [&](auto layout) { layout.unpack(pixels, length, colour, alpha); });
}

void pack(const ConstRow3& colour, const std::byte* original, PixelFormat format, int length,
          std::byte* pixels) {
  with_layout(format, [&](auto layout) { layout.pack(colour, original, length, pixels); });
}

}  // namespace quatlight::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quatlight::kernels {

HWY_EXPORT(unpack);
void unpack(const std::byte* pixels, PixelFormat format, int length, const Row3& colour,
            float* alpha) {
  HWY_DYNAMIC_DISPATCH(unpack)(pixels, format, length, colour, alpha);
}

HWY_EXPORT(pack);
void pack(const ConstRow3& colour, const std::byte* original, PixelFormat format, int length,
          std::byte* pixels) {
  HWY_DYNAMIC_DISPATCH(pack)(colour, original, format, length, pixels);
}

}  // namespace quatlight::kernels
#endif
