#include "plugin/files/encoding.h"

#include <algorithm>
#include <limits>
#include <vector>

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
  return encoded_format(grey ? "Y'" : "R'G'B'", {type, alpha}, space);
}

WorkingFormat Encoding::working() const {
  return working_format(foreign ? Encoding{false, alpha, SampleType::f32}.format() : format());
}

Convert Encoding::to_working() const {
  return foreign ? foreign->to_srgb(format()) : Conversion(format(), working().babl);
}

Convert Encoding::from_working(const Encoding& source) const {
  return foreign ? foreign->from_srgb(format()) : Conversion(source.working().babl, format());
}

Convert Encoding::from(const Encoding& source) const {
  if (foreign.has_value() == source.foreign.has_value())
    return Conversion(source.format(), format());
  return [there = source.to_working(), back = from_working(source)](
             const std::byte* stored, std::byte* target, ptrdiff_t count) {
    std::vector<std::byte> between(4 * sizeof(float) * count);
    there(stored, between.data(), count);
    back(between.data(), target, count);
  };
}

Encoding normalise(Owned<VipsImage>& image, const FileFormat& format) {
  image = with_plain_samples(std::move(image));
  if (image->Bands > 4) fail(_("it has {} channels; at most 4 can be kept"), image->Bands);

  Encoding encoding;
  const bool inks = image->Type == VIPS_INTERPRETATION_CMYK;
  const char* signature = image->Bands < 3 ? "GRAY" : "RGB ";
  const std::string_view bytes = profile_of(image.get(), inks ? "CMYK" : signature);
  if (bytes.empty()) {
    image = inks ? inks_to_srgb(image) : derive(vips_copy, image);
    vips_image_remove(image.get(), VIPS_META_ICC_NAME);
    if (format.codec == Codec::radiance || format.codec == Codec::openexr) {
      encoding.space = babl_space("scRGB");
      embed_profile(image.get(), encoding.space);
    }
  } else if (const Profile profile(bytes); inks || !profile.is_reversible()) {
    image = profile_to_srgb(image);
  } else if (profile.space() != nullptr) {
    encoding.space = profile.space();
  } else {
    encoding.foreign = profile;
  }
  encoding.grey = image->Bands < 3;
  encoding.alpha = image->Bands % 2 == 0;
  encoding.type = static_cast<SampleType>(std::ranges::find(kBandFormats, image->BandFmt) -
                                          kBandFormats.begin());
  return encoding;
}

Encoding fit_to_format(const Encoding& wanted, const FileFormat& format, VipsImage* header) {
  Encoding fitted = wanted;
  fitted.type = std::min(wanted.type, format.deepest);
  fitted.grey = wanted.grey && format.holds_grey;
  // Linear light in fewer bits would band in the shadows.
  const bool linear =
      wanted.foreign ? wanted.foreign->is_linear() : curve_of(wanted.space) == babl_trc("linear");
  if (fitted.grey != wanted.grey || (linear && fitted.type != wanted.type)) {
    fitted = {fitted.grey, fitted.alpha, fitted.type};
    vips_image_remove(header, VIPS_META_ICC_NAME);
  }
  header->Bands = babl_format_get_n_components(fitted.format());
  header->BandFmt = kBandFormats[static_cast<int>(fitted.type)];
  header->Type = interpretation_of(fitted);
  return fitted;
}

}  // namespace quatlight
