#include "plugin/common/colour.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <string>

namespace quatlight {
namespace {

std::shared_mutex babl_tables;

// babl maps every vendor's sRGB profile to its own space, but keeps grey ones apart.
bool is_srgb(const Babl* space) {
  return babl_space_is_gray(space) ? curve_of(space) == babl_trc("sRGB")
                                   : space == babl_space("sRGB");
}

}  // namespace

const Babl* curve_of(const Babl* space) {
  const Babl* curve = nullptr;
  babl_space_get(space, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr,
                 &curve, nullptr, nullptr);
  return curve;
}

std::unique_lock<std::shared_mutex> lock_babl() { return std::unique_lock(babl_tables); }

const Babl* encoded_format(const char* colours, PixelFormat pixels, const Babl* space) {
  constexpr std::array kTypeNames = {" u8", " u16", " float"};
  const std::string name = std::string(colours) + (pixels.has_alpha ? "A" : "") +
                           kTypeNames[static_cast<int>(pixels.type)];
  const auto lock = lock_babl();
  return babl_format_with_space(name.c_str(), space);
}

WorkingFormat working_format(const Babl* stored) {
  const bool srgb = is_srgb(babl_format_get_space(stored));
  const bool encoded =
      (babl_get_model_flags(stored) & (BABL_MODEL_FLAG_LINEAR | BABL_MODEL_FLAG_ASSOCIATED)) == 0;
  const Babl* type = babl_format_get_type(stored, 0);

  PixelFormat pixels{SampleType::f32, babl_format_has_alpha(stored) != 0};
  if (srgb && encoded && type == babl_type("u8")) pixels.type = SampleType::u8;
  if (srgb && encoded && type == babl_type("u16")) pixels.type = SampleType::u16;

  return {encoded_format("R'G'B'", pixels, babl_space("sRGB")), pixels};
}

Conversion::Conversion(const Babl* from, const Babl* to)
    : from_bytes_(babl_format_get_bytes_per_pixel(from)),
      to_bytes_(babl_format_get_bytes_per_pixel(to)) {
  if (from == to) return;
  const auto lock = lock_babl();
  if (babl_format_get_space(from) == babl_format_get_space(to)) {
    first_ = babl_fish(from, to);
    return;
  }
  const Babl* linear = babl_format(babl_format_has_alpha(from) ? "RGBA float" : "RGB float");
  first_ = babl_fish(from, linear);
  second_ = babl_fish(linear, to);
}

void Conversion::operator()(const std::byte* from, std::byte* to, ptrdiff_t count) const {
  if (first_ == nullptr) {
    std::memcpy(to, from, count * from_bytes_);
    return;
  }
  const std::shared_lock lock(babl_tables);
  if (second_ == nullptr) {
    babl_process(first_, from, to, count);
  } else {
    constexpr ptrdiff_t kRun = 512;
    alignas(64) std::array<float, 4 * kRun> linear;
    for (ptrdiff_t done = 0; done < count; done += kRun) {
      const ptrdiff_t run = std::min(kRun, count - done);
      babl_process(first_, from + done * from_bytes_, linear.data(), run);
      babl_process(second_, linear.data(), to + done * to_bytes_, run);
    }
  }
}

}  // namespace quatlight
