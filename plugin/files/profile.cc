#include "plugin/files/profile.h"

#include <algorithm>
#include <array>
#include <vector>

#include "plugin/common/message.h"

namespace quatlight {
namespace {

// babl 0.1.98 overruns its tables once it has made 100 spaces, or converted between about 10.
const Babl* babl_space_within_limits(std::string_view bytes) {
  constexpr size_t kMostMade = 50;
  constexpr ptrdiff_t kMostUsed = 7;
  const auto lock = lock_babl();
  static std::vector<const Babl*> made = {nullptr, babl_space("sRGB")};
  if (made.size() == kMostMade) return nullptr;
  const Babl* space = babl_space_from_icc(bytes.data(), static_cast<int>(bytes.size()),
                                          BABL_ICC_INTENT_RELATIVE_COLORIMETRIC, nullptr);
  const ptrdiff_t index = std::ranges::find(made, space) - made.begin();
  if (index == std::ssize(made)) made.push_back(space);
  return index <= kMostUsed ? space : nullptr;
}

cmsUInt32Number cms_layout(const Babl* format) {
  const int alpha = babl_format_has_alpha(format);
  const int channels = babl_format_get_n_components(format) - alpha;
  const int bytes = babl_format_get_bytes_per_pixel(format) / (channels + alpha);
  return COLORSPACE_SH(channels == 1 ? PT_GRAY : PT_RGB) | CHANNELS_SH(channels) | EXTRA_SH(alpha) |
         BYTES_SH(bytes) | FLOAT_SH(bytes == 4 ? 1 : 0);
}

struct Side {
  cmsHPROFILE profile;
  cmsUInt32Number layout;
};

Convert transform_between(Side own, bool from_own) {
  const std::shared_ptr<void> srgb_profile(cmsCreate_sRGBProfile(), cmsCloseProfile);
  const Side srgb = {srgb_profile.get(), TYPE_RGB_FLT | EXTRA_SH(T_EXTRA(own.layout))};
  const auto [from, to] = from_own ? std::pair(own, srgb) : std::pair(srgb, own);
  cmsHTRANSFORM made =
      cmsCreateTransform(from.profile, from.layout, to.profile, to.layout,
                         INTENT_RELATIVE_COLORIMETRIC, cmsFLAGS_COPY_ALPHA | cmsFLAGS_NOCACHE);
  if (made == nullptr) throw Error(_("its color profile is damaged"));
  return [transform = std::shared_ptr<void>(made, cmsDeleteTransform)](
             const std::byte* source, std::byte* target, ptrdiff_t count) {
    cmsDoTransform(transform.get(), source, target, count);
  };
}

}  // namespace

Profile::Profile(std::string_view bytes)
    : handle_(cmsOpenProfileFromMem(bytes.data(), bytes.size()), cmsCloseProfile) {
  const auto reads = [this](cmsTagSignature tag) {
    return cmsIsTag(handle_.get(), tag) == 0 || cmsReadTag(handle_.get(), tag) != nullptr;
  };
  constexpr std::array kCurves = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag,
                                  cmsSigGrayTRCTag};
  if (!handle_ || !std::ranges::all_of(kCurves, reads) ||
      (cmsIsMatrixShaper(handle_.get()) == 0 && cmsIsTag(handle_.get(), cmsSigAToB0Tag) == 0)) {
    throw Error(_("its color profile is damaged"));
  }
  if (cmsIsMatrixShaper(handle_.get()) != 0) space_ = babl_space_within_limits(bytes);
}

bool Profile::is_reversible() const {
  return cmsIsMatrixShaper(handle_.get()) != 0 || cmsIsTag(handle_.get(), cmsSigBToA0Tag) != 0;
}

bool Profile::is_linear() const {
  const bool grey = cmsGetColorSpace(handle_.get()) == cmsSigGrayData;
  const void* curve = cmsReadTag(handle_.get(), grey ? cmsSigGrayTRCTag : cmsSigGreenTRCTag);
  return curve != nullptr && cmsIsToneCurveLinear(static_cast<const cmsToneCurve*>(curve)) != 0;
}

Convert Profile::to_srgb(const Babl* stored) const {
  return transform_between({handle_.get(), cms_layout(stored)}, /*from_own=*/true);
}

Convert Profile::from_srgb(const Babl* stored) const {
  return transform_between({handle_.get(), cms_layout(stored)}, /*from_own=*/false);
}

}  // namespace quatlight
