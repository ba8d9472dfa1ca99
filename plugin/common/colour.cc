#include "plugin/common/colour.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace quatlight {
namespace {

std::array<double, 6> primaries_of(const Babl* space) {
  std::array<double, 6> xy{};
  babl_space_get(space, nullptr, nullptr, &xy[0], &xy[1], &xy[2], &xy[3], &xy[4], &xy[5], nullptr,
                 nullptr, nullptr);
  return xy;
}

bool has_srgb_curve(const Babl* space) {
  std::array<const Babl*, 3> curves{};
  babl_space_get(space, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr,
                 &curves[0], &curves[1], &curves[2]);
  return std::ranges::count(curves, babl_trc("sRGB")) == 3;
}

}  // namespace

bool is_srgb(const Babl* space) {
  const Babl* srgb = babl_space("sRGB");
  if (space == srgb) return true;
  if (babl_space_is_cmyk(space) || !has_srgb_curve(space)) return false;
  return babl_space_is_gray(space) ||
         std::ranges::equal(primaries_of(space), primaries_of(srgb),
                            [](double a, double b) { return std::abs(a - b) < 1e-3; });
}

WorkingFormat working_format(const Babl* stored) {
  const Babl* space = babl_format_get_space(stored);
  const bool srgb = is_srgb(space);
  const bool encoded =
      (babl_get_model_flags(stored) & (BABL_MODEL_FLAG_LINEAR | BABL_MODEL_FLAG_ASSOCIATED)) == 0;
  const Babl* type = babl_format_get_type(stored, 0);

  PixelFormat pixels{SampleType::f32, babl_format_has_alpha(stored) != 0};
  if (srgb && encoded && type == babl_type("u8")) pixels.type = SampleType::u8;
  if (srgb && encoded && type == babl_type("u16")) pixels.type = SampleType::u16;

  constexpr std::array kTypeNames = {" u8", " u16", " float"};
  const std::string name = std::string(pixels.has_alpha ? "R'G'B'A" : "R'G'B'") +
                           kTypeNames[static_cast<int>(pixels.type)];
  // Staying in the photo's own sRGB leaves babl nothing to convert.
  const bool own_space = srgb && !babl_space_is_gray(space);
  return {babl_format_with_space(name.c_str(), own_space ? space : babl_space("sRGB")), pixels};
}

}  // namespace quatlight
