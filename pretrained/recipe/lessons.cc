#include "pretrained/recipe/lessons.h"

#include <array>
#include <span>

#include "core/metrics/metrics.h"
#include "pretrained/recipe/panorama.h"

namespace quatlight::recipe {
namespace {

// Between this mean and kDimmestGoodMean, people differ on whether a photo wants more light.
constexpr float kBrightestLowKey = 0.28F;

template <typename T>
const T& pick(const std::vector<T>& choices, Random& random) {
  return choices[random.below(static_cast<int>(choices.size()))];
}

Rect random_framing(Size within, float least_share, Random& random) {
  const float share = random.uniform(least_share, 1);
  const auto part = [&](int length) {
    return static_cast<int>(static_cast<float>(length) * share * random.uniform(0.8F, 1));
  };
  const int width = part(within.width);
  return random_area(within, {width, part(within.height)}, random);
}

// Changes that make a picture new to the network, and keep a pair a pair.
struct Variation {
  explicit Variation(Random& random) : mirrored(random.chance(0.5F)), grey(random.chance(0.04F)) {
    if (random.chance(0.15F)) std::swap(channels[random.below(2)], channels[2]);
  }

  Image operator()(const Image& source) const {
    Image varied(source.size());
    for (int channel = 0; channel < 3; ++channel) {
      for (int y = 0; y < source.height; ++y) {
        float* row = varied.row(channel, y);
        std::copy_n(source.row(grey ? 1 : channels[channel], y), source.width, row);
        if (mirrored) std::reverse(row, row + source.width);
      }
    }
    return varied;
  }

  bool mirrored;
  bool grey;
  std::array<int, 3> channels{0, 1, 2};
};

Image draw_photo(const PhotoSet& photos, int side, Flaws flaws, Random& random) {
  const Size size{side, side};
  // Large photos show what a camera's own pixels look like: softer than any reduced photo's.
  const bool close_up = flaws == Flaws::with && random.chance(0.2F);
  const Image& photo = pick(close_up ? photos.large_photos : photos.small_photos, random);
  const int shorter = std::min(photo.width, photo.height);
  Rect area = random_framing(photo.size(), 0.6F, random);
  if (flaws == Flaws::with) {
    const float zoom = random.chance(0.5F) ? 1 : random.log_uniform(0.5F, close_up ? 3 : 1.5F);
    const int taken = std::min(shorter, static_cast<int>(static_cast<float>(side) * zoom));
    area = random_area(photo.size(), {taken, taken}, random);
  }
  return Variation(random)(resize(crop(photo, area), size));
}

Image draw_photo_with_mean(const PhotoSet& photos, float least, float most, int side, Flaws flaws,
                           Random& random) {
  while (true) {
    Image photo = draw_photo(photos, side, flaws, random);
    const float mean = photo.mean();
    if (mean >= least && mean <= most) return photo;
  }
}

Shot real_shot(const PhotoSet& photos, int side, Flaws flaws, Random& random) {
  const Pair& pair = pick(photos.real_pairs, random);
  const Size size{side, side};
  const Rect area = flaws == Flaws::with ? random_area(pair.dark.size(), size, random)
                                         : random_framing(pair.dark.size(), 0.6F, random);
  const Variation vary(random);
  Shot shot{
      vary(resize(crop(pair.dark, area), size)), {}, vary(resize(crop(pair.good, area), size))};
  if (flaws == Flaws::without && random.chance(0.7F)) {
    bend(shot.dark, std::min(random.log_uniform(0.6F, 1.7F), 0.25F / shot.dark.mean()));
  }
  return shot;
}

Shot good_shot(const PhotoSet& photos, int side, Flaws flaws, Random& random) {
  Image photo = draw_photo_with_mean(photos, kDimmestGoodMean, 1, side, flaws, random);
  // Most of what there is to learn lies near the limit.
  const float wanted = random.uniform(kDimmestGoodMean + 0.01F, 0.42F);
  const float mean = photo.mean();
  if (mean > wanted && mean < 0.5F && random.chance(0.5F)) {
    for (float& value : photo.samples) value *= wanted / mean;
  }
  return {photo, photo, photo};
}

// Fusion alone is too timid for someone who has asked for more light.
Shot already_dark(const Image& picture, Flaws flaws) {
  Shot shot{flaws == Flaws::with ? rounded_to_8_bits(picture) : picture, picture,
            brighten_by_fusion(picture)};
  bend(shot.reference, 1.4F);
  return shot;
}

// Lit where a smooth random field, swayed by the photo's own brightness, is highest.
Image floodlit_picture(Image photo, Random& random) {
  const int cells = 2 + random.below(5);
  Image field({cells, cells});
  const float downwards = random.uniform(0, 2);
  for (int y = 0; y < cells; ++y) {
    for (int x = 0; x < cells; ++x) {
      field.at(0, x, y) = random.uniform() + downwards *
                                                 static_cast<float>(std::min(y, cells / 2)) /
                                                 static_cast<float>(cells);
    }
  }
  field = resize(field, photo.size());
  const std::span lit(field.row(0, 0), field.size().area());
  const float sway = random.uniform(0.1F, 1.2F);
  for (size_t at = 0; at < lit.size(); ++at) lit[at] += sway * photo.row(1, 0)[at];
  std::array<float, 40> probes{};
  for (float& probe : probes) probe = lit[random.below(static_cast<int>(lit.size()))];
  std::ranges::sort(probes);
  const float limit = probes[14 + random.below(23)];
  const float sharpness = random.log_uniform(3, 40);
  for (float& share : lit) share = std::clamp((share - limit) * sharpness + 0.5F, 0.0F, 1.0F);

  const float light = random.uniform(0.55F, 1.25F);
  const float spill = random.chance(0.5F) ? 0 : random.log_uniform(0.01F, 0.1F);
  const float sky = random.log_uniform(0.002F, 0.04F);
  const float warmth = random.chance(0.5F) ? random.uniform(0, 0.8F) : 0;
  const std::array tint{1.0F, 1 - 0.45F * warmth, 1 - warmth};
  for (int channel = 0; channel < 3; ++channel) {
    const float glow = sky * random.uniform(0.6F, 1);
    float* values = photo.row(channel, 0);
    for (size_t at = 0; at < lit.size(); ++at) {
      values[at] =
          std::min(glow + values[at] * tint[channel] * (spill + light * lit[at] * lit[at]), 1.0F);
    }
  }
  return photo;
}

Shot floodlit_shot(const PhotoSet& photos, int side, Flaws flaws, Random& random) {
  while (true) {
    const Image picture = floodlit_picture(draw_photo(photos, side, flaws, random), random);
    if (picture.mean() < kBrightestLowKey) return already_dark(picture, flaws);
  }
}

Shot gradient_shot(int side, Flaws flaws, Random& random) {
  const float low = random.chance(0.6F) ? 0 : random.uniform(0, 0.5F);
  const float high = random.chance(0.5F) ? 1 : random.uniform(0.7F, 1);
  const float across = random.chance(0.7F) ? static_cast<float>(random.below(2)) : random.uniform();
  const bool reversed = random.chance(0.5F);
  const bool tinted = random.chance(0.3F);
  Image ramp({side, side});
  for (int channel = 0; channel < 3; ++channel) {
    const float tint = tinted ? random.uniform(0.7F, 1) : 1;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const float along = std::lerp(static_cast<float>(y), static_cast<float>(x), across) /
                            static_cast<float>(side - 1);
        ramp.at(channel, x, y) = tint * std::lerp(low, high, reversed ? 1 - along : along);
      }
    }
  }
  Shot shot{{}, ramp, ramp};
  if (random.chance(0.7F)) {
    const float exposure = random.log_uniform(0.02F, 0.28F) / ramp.mean();
    for (float& value : shot.clean.samples) value *= exposure;
    shot.reference = shot.clean;
    bend(shot.reference, 0.72F * (1 - shot.clean.mean()) / shot.clean.mean());
  }
  shot.dark =
      flaws == Flaws::with && random.chance(0.7F) ? rounded_to_8_bits(shot.clean) : shot.clean;
  return shot;
}

Shot shot_for(const PhotoSet& photos, Lesson lesson, int side, Flaws flaws, Random& random) {
  switch (lesson) {
    case Lesson::real:
      return real_shot(photos, side, flaws, random);
    case Lesson::darkened:
      return darken_photo(draw_photo_with_mean(photos, 0.36F, 0.68F, side, flaws, random), flaws,
                          random);
    case Lesson::bracket: {
      const Image view = view_of_panorama(pick(photos.panoramas, random), {side, side}, random);
      return darken_radiance(Variation(random)(view), flaws, random);
    }
    case Lesson::low_key: {
      const Image photo =
          draw_photo_with_mean(photos, 0.02F, kBrightestLowKey, side, flaws, random);
      return already_dark(photo, flaws);
    }
    case Lesson::floodlit:
      return floodlit_shot(photos, side, flaws, random);
    case Lesson::good:
      return good_shot(photos, side, flaws, random);
    case Lesson::gradient:
      break;
  }
  return gradient_shot(side, flaws, random);
}

}  // namespace

void bend(Image& image, float by) {
  for (float& value : image.samples) value = by * value / (1 + (by - 1) * value);
}

Shot draw_shot(const PhotoSet& photos, Lesson lesson, int side, Flaws flaws, Random& random) {
  Shot shot = shot_for(photos, lesson, side, flaws, random);
  if (shot.dark.samples.empty()) shot.dark = shot.clean;
  return shot;
}

Lesson draw_lesson(std::initializer_list<Share> mix, Random& random) {
  float total = 0;
  for (const Share& entry : mix) total += entry.share;
  float left = total * random.uniform();
  for (const Share& entry : mix) {
    if ((left -= entry.share) < 0) return entry.lesson;
  }
  return mix.begin()->lesson;
}

}  // namespace quatlight::recipe
