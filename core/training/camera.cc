#include "core/training/camera.h"

#include "core/metrics/metrics.h"
#include "core/training/synthesis/fusion.h"
#include "core/training/synthesis/jpeg.h"
#include "core/training/synthesis/lighting.h"
#include "core/training/synthesis/sensor.h"
#include "core/training/synthesis/tone_curve.h"

namespace quatlight {
namespace {

using synthesis::ToneCurve;

float random_dark_mean(float chance_of_very_dark, Random& random) {
  const bool very_dark = random.chance(chance_of_very_dark);
  return (very_dark ? random.log_uniform(4, 36) : random.uniform(25, 90)) / 255;
}

void scale(Image& image, float factor) {
  for (float& sample : image.samples) sample *= factor;
}

// Brightening must never dim a lamp.
void keep_at_least(Image& reference, const Image& dark) {
  std::ranges::transform(reference.samples, dark.samples, reference.samples.begin(),
                         [](float a, float b) { return a > b ? a : b; });
}

Image save_with_flaws(Image exposed, const ToneCurve& curve, float mean, Random& random) {
  const float level = std::max(curve.decode(Image({1, 1}, mean)).mean(), 1e-5F);
  const bool nearly_clean = random.chance(0.33F);
  const float noise =
      nearly_clean ? random.log_uniform(0.004F, 0.03F) : random.log_uniform(0.04F, 0.36F);
  synthesis::add_sensor_noise(exposed, level, noise * std::pow(0.006F / level, 0.27F), random);
  Image saved = rounded_to_8_bits(curve.encode(exposed));
  if (random.chance(0.5F)) {
    // Cameras save at the top of this range, and web sites at the bottom.
    const int quality = 100 - static_cast<int>(random.log_uniform(2, 31));
    synthesis::pass_through_jpeg(saved, quality, random.chance(0.75F));
  }
  return saved;
}

Shot shoot(Image exposed, const ToneCurve& curve, Image reference, Flaws flaws, Random& random) {
  Shot shot{{}, curve.encode(exposed), std::move(reference)};
  keep_at_least(shot.reference, shot.clean);
  if (flaws == Flaws::with) {
    shot.dark = save_with_flaws(std::move(exposed), curve, shot.clean.mean(), random);
  }
  return shot;
}

Image fuse_bracket(const Image& linear, const ToneCurve& curve, float shortest, float longest,
                   int frames) {
  std::vector<Image> bracket;
  for (int frame = 0; frame < frames; ++frame) {
    const float along = static_cast<float>(frame) / static_cast<float>(frames - 1);
    bracket.push_back(curve.encode(linear, shortest * std::pow(longest / shortest, along)));
  }
  return synthesis::fuse_exposures(bracket);
}

}  // namespace

Shot darken_photo(const Image& good, Flaws flaws, Random& random) {
  using namespace synthesis;
  const ToneCurve own_curve = ToneCurve::random(random);
  const ToneCurve curve = random.chance(0.75F) ? own_curve : ToneCurve::random(random);
  const Plane luma = luma_of(good);
  Image scene = own_curve.decode(good);

  std::vector<Lamp> lamps;
  const float lighting = random.uniform();
  const bool even = lighting < 0.38F;
  if (lighting > 0.8F) {
    lamps = random_lamps(good.size(), random);
    multiply(scene, pools_of_light(good.size(), lamps, random));
    if (random.chance(0.25F)) lamps.clear();  // they are out of the frame
  } else if (lighting > 0.52F) {
    multiply(scene, backlight(luma, random));
    if (random.chance(0.2F)) multiply(scene, uneven_light(good.size(), random));
  } else if (!even) {
    multiply(scene, uneven_light(good.size(), random));
  }
  if (lighting <= 0.8F && random.chance(0.06F)) lamps = random_lamps(good.size(), random);

  // A frame that is barely darker would contradict the lesson to leave good photos alone.
  const float mean = std::min(random_dark_mean(even ? 0.55F : 0.3F, random),
                              good.mean() * random.uniform(0.5F, 0.68F));
  const float exposure = std::min(curve.exposure_for_mean(scene, mean), 1.0F);
  if (random.chance(0.7F)) {
    multiply(scene, highlight_gain(luma, random.log_uniform(1, std::min(2 / exposure, 40.0F))));
  }
  scale(scene, exposure);
  if (lamps.empty()) return shoot(std::move(scene), curve, good, flaws, random);

  add_lamps(scene, lamps, 1);
  Image lit = own_curve.decode(good);
  add_lamps(lit, lamps, 2.5F);
  return shoot(std::move(scene), curve, own_curve.encode(lit), flaws, random);
}

Shot darken_radiance(const Image& radiance, Flaws flaws, Random& random) {
  const ToneCurve curve = ToneCurve::random(random);
  const float metered = curve.exposure_for_mean(radiance, 0.43F);
  Image reference = fuse_bracket(radiance, curve, metered / 22, metered * 8, 6);
  Image exposed = radiance;
  scale(exposed, curve.exposure_for_mean(radiance, random_dark_mean(0.25F, random)));
  return shoot(std::move(exposed), curve, std::move(reference), flaws, random);
}

Image brighten_by_fusion(const Image& photo) {
  const ToneCurve curve({.toe_slope = 0.8F, .shoulder = 1});
  const Image linear = curve.decode(photo);
  const float metered = curve.exposure_for_mean(linear, 0.38F);
  if (metered <= 1) return photo;
  // A black sky or backdrop has nothing to show, however long the exposure.
  const float longest = std::min({metered * metered, 2.5F * metered, 10.0F});
  Image fused = fuse_bracket(linear, curve, 1, longest, 4);
  keep_at_least(fused, photo);
  return fused;
}

}  // namespace quatlight
