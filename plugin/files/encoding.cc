#include "plugin/files/encoding.h"

#include <lcms2.h>

#include <algorithm>
#include <limits>
#include <mutex>
#include <set>

#include "plugin/common/message.h"

namespace quatlight {
namespace {

constexpr std::array kBandFormats = {VIPS_FORMAT_UCHAR, VIPS_FORMAT_USHORT, VIPS_FORMAT_FLOAT};

// Empty unless there is one for these channels. Viewers ignore any other, too.
std::string_view profile_of(VipsImage* image, std::string_view signature) {
  constexpr size_t kHeaderSize = 128;
  constexpr size_t kSignatureOffset = 16;
  const void* data = nullptr;
  size_t size = 0;
  if (vips_image_get_typeof(image, VIPS_META_ICC_NAME) == 0) return {};
  vips_image_get_blob(image, VIPS_META_ICC_NAME, &data, &size);
  const std::string_view profile(static_cast<const char*>(data), size);
  if (size >= kHeaderSize && profile.substr(kSignatureOffset, 4) == signature) return profile;
  return {};
}

// babl trusts a profile's offsets and counts, so Little CMS reads them first.
void check_profile(std::string_view profile) {
  const std::unique_ptr<void, decltype(&cmsCloseProfile)> opened(
      cmsOpenProfileFromMem(profile.data(), profile.size()), cmsCloseProfile);
  const auto reads = [&](cmsTagSignature tag) {
    return cmsIsTag(opened.get(), tag) == 0 || cmsReadTag(opened.get(), tag) != nullptr;
  };
  constexpr std::array kCurves = {cmsSigRedTRCTag, cmsSigGreenTRCTag, cmsSigBlueTRCTag,
                                  cmsSigGrayTRCTag};
  if (!opened || !std::ranges::all_of(kCurves, reads) ||
      (cmsIsMatrixShaper(opened.get()) == 0 && cmsIsTag(opened.get(), cmsSigAToB0Tag) == 0)) {
    throw Error(_("its color profile is damaged"));
  }
}

// Null if babl cannot follow the profile, or has no room: it crashes on its hundredth space.
const Babl* space_of(std::string_view profile) {
  constexpr size_t kMostSpaces = 40;
  static std::mutex mutex;
  static std::set<const Babl*> spaces;
  const std::lock_guard lock(mutex);
  if (spaces.size() == kMostSpaces) return nullptr;
  const Babl* space = babl_space_from_icc(profile.data(), static_cast<int>(profile.size()),
                                          BABL_ICC_INTENT_RELATIVE_COLORIMETRIC, nullptr);
  spaces.insert(space);
  return space;
}

Owned<VipsImage> profile_to_srgb(const Owned<VipsImage>& image) {
  return derive(vips_icc_transform, image, "srgb", "embedded", TRUE, "intent", VIPS_INTENT_RELATIVE,
                "black_point_compensation", TRUE, "depth",
                image->BandFmt == VIPS_FORMAT_UCHAR ? 8 : 16);
}

// Without a profile, inks simply take light away, as GIMP has it.
Owned<VipsImage> inks_to_srgb(const Owned<VipsImage>& inks) {
  const double white = inks->BandFmt == VIPS_FORMAT_UCHAR ? 255 : 65535;
  const Owned<VipsImage> left = derive(vips_invert, inks);
  const Owned<VipsImage> colours = derive(vips_extract_band, left, 0, "n", 3);
  const Owned<VipsImage> black = derive(vips_extract_band, left, 3);
  VipsImage* product = nullptr;
  if (vips_multiply(colours.get(), black.get(), &product, nullptr) != 0) throw_vips_error();
  return derive(vips_cast, derive(vips_linear1, Owned<VipsImage>(product), 1 / white, 0.5),
                inks->BandFmt);
}

Owned<VipsImage> with_plain_samples(Owned<VipsImage> image) {
  if (image->Coding == VIPS_CODING_RAD) return derive(vips_rad2float, image);
  if (image->Type == VIPS_INTERPRETATION_LAB || image->Type == VIPS_INTERPRETATION_LABQ ||
      image->Type == VIPS_INTERPRETATION_LABS || image->Type == VIPS_INTERPRETATION_XYZ) {
    return derive(vips_colourspace, image, VIPS_INTERPRETATION_RGB16);
  }
  if (image->BandFmt == VIPS_FORMAT_DOUBLE) return derive(vips_cast, image, VIPS_FORMAT_FLOAT);
  if (image->BandFmt == VIPS_FORMAT_UINT) {
    return derive(vips_linear1, image, 1.0 / std::numeric_limits<uint32_t>::max(), 0.0);
  }
  if (std::ranges::count(kBandFormats, image->BandFmt) == 0) {
    throw Error(_("its samples are signed integers or complex numbers, which no photo has"));
  }
  return image;
}

void embed_profile(VipsImage* header, const Babl* space) {
  int size = 0;
  const char* profile = babl_space_get_icc(space, &size);
  vips_image_set_blob_copy(header, VIPS_META_ICC_NAME, profile, size);
}

VipsInterpretation interpretation_of(const Encoding& encoding) {
  if (encoding.type == SampleType::u16) {
    return encoding.grey ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_RGB16;
  }
  return encoding.grey ? VIPS_INTERPRETATION_B_W : VIPS_INTERPRETATION_sRGB;
}

}  // namespace

const Babl* Encoding::format() const {
  constexpr std::array kTypeNames = {" u8", " u16", " float"};
  const std::string name =
      std::string(grey ? "Y'" : "R'G'B'") + (alpha ? "A" : "") + kTypeNames[static_cast<int>(type)];
  return babl_format_with_space(name.c_str(), space);
}

Encoding normalise(Owned<VipsImage>& image, const FileFormat& format) {
  image = with_plain_samples(std::move(image));
  const bool inks = image->Type == VIPS_INTERPRETATION_CMYK;
  if (image->Bands > 4) fail(_("it has {} channels; at most 4 can be kept"), image->Bands);

  const bool radiance = format.codec == Codec::radiance || format.codec == Codec::openexr;
  const Babl* space = babl_space(radiance ? "scRGB" : "sRGB");
  const char* signature = image->Bands < 3 ? "GRAY" : "RGB ";
  const std::string_view profile = profile_of(image.get(), inks ? "CMYK" : signature);
  if (profile.empty()) {
    image = inks ? inks_to_srgb(image) : derive(vips_copy, image);
    vips_image_remove(image.get(), VIPS_META_ICC_NAME);
    if (radiance) embed_profile(image.get(), space);
  } else {
    check_profile(profile);
    if (const Babl* own = inks ? nullptr : space_of(profile)) {
      space = own;
    } else {
      image = profile_to_srgb(image);
    }
  }
  const auto type = std::ranges::find(kBandFormats, image->BandFmt) - kBandFormats.begin();
  return {image->Bands < 3, image->Bands % 2 == 0, static_cast<SampleType>(type), space};
}

Encoding fit_to_format(const Encoding& wanted, const FileFormat& format, VipsImage* header) {
  Encoding fitted = wanted;
  fitted.type = std::min(wanted.type, format.deepest);
  fitted.grey = wanted.grey && format.holds_grey;
  // Linear light in fewer bits would band in the shadows, so it takes sRGB's curve.
  const bool needs_curve = fitted.type != wanted.type && babl_space_get_gamma(wanted.space) == 1;
  if (wanted.grey && (!fitted.grey || needs_curve)) {
    fitted.space = babl_space("sRGB");
    vips_image_remove(header, VIPS_META_ICC_NAME);
  } else if (needs_curve) {
    fitted.space = babl_space_with_trc(wanted.space, babl_trc("sRGB"));
    embed_profile(header, fitted.space);
  }
  header->Bands = babl_format_get_n_components(fitted.format());
  header->BandFmt = kBandFormats[static_cast<int>(fitted.type)];
  header->Type = interpretation_of(fitted);
  return fitted;
}

}  // namespace quatlight
