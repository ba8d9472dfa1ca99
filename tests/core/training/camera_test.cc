#include "core/training/camera.h"

#include <gtest/gtest.h>

#include "core/metrics/metrics.h"
#include "core/training/synthesis/fusion.h"
#include "core/training/synthesis/jpeg.h"
#include "core/training/synthesis/sensor.h"
#include "core/training/synthesis/tone_curve.h"

namespace quatlight {
namespace {

// Smooth patches of colour, of mean 0.5.
Image patches(Size size) {
  Random random(1);
  Image coarse({6, 5});
  for (float& sample : coarse.samples) sample = random.uniform(0.1F, 0.9F);
  return resize(coarse, size);
}

float largest_difference(const Image& a, const Image& b) {
  float largest = 0;
  for (size_t i = 0; i < a.samples.size(); ++i) {
    largest = std::max(largest, std::abs(a.samples[i] - b.samples[i]));
  }
  return largest;
}

void expect_well_formed(const Shot& shot, Size size) {
  for (const Image* image : {&shot.dark, &shot.clean, &shot.reference}) {
    ASSERT_EQ(image->size(), size);
  }
  for (size_t i = 0; i < shot.dark.samples.size(); ++i) {
    const float level = 255 * shot.dark.samples[i];
    ASSERT_TRUE(level >= 0 && level <= 255 && std::abs(level - std::round(level)) < 1e-3F);
    ASSERT_GE(shot.clean.samples[i], 0);
    ASSERT_GE(shot.reference.samples[i], shot.clean.samples[i]);
    ASSERT_LE(shot.reference.samples[i], 1);
  }
}

TEST(Camera, ShotsAreWellFormedAtAnySize) {
  Random random(2);
  for (const Size size : {Size{1, 1}, Size{1, 9}, Size{17, 2}, Size{37, 29}}) {
    for (const Image& scene : {patches(size), Image(size, 0), Image(size, 1)}) {
      for (int draw = 0; draw < 20; ++draw) {
        expect_well_formed(darken_photo(scene, Flaws::with, random), size);
        expect_well_formed(darken_radiance(scene, Flaws::with, random), size);
      }
    }
  }
}

TEST(Camera, FlawsLeaveTheSeededSceneAsItIs) {
  Random first(3);
  Random second(3);
  const Shot flawed = darken_photo(patches({40, 30}), Flaws::with, first);
  const Shot flawless = darken_photo(patches({40, 30}), Flaws::without, second);
  EXPECT_EQ(flawed.clean.samples, flawless.clean.samples);
  EXPECT_TRUE(flawless.dark.samples.empty());
}

TEST(Camera, CoversVeryDarkToPlainlyUnderexposed) {
  const Image good = patches({48, 32});
  Random random(4);
  int very_dark = 0;
  int underexposed = 0;
  for (int draw = 0; draw < 200; ++draw) {
    const float mean = 255 * darken_photo(good, Flaws::without, random).clean.mean();
    EXPECT_LT(mean, 110);
    very_dark += mean < 12;
    underexposed += mean > 30 && mean < 80;
  }
  EXPECT_GT(very_dark, 20);
  EXPECT_GT(underexposed, 80);
}

TEST(Camera, RadianceInAnyUnitGetsANaturalNeutralReference) {
  Random random(5);
  for (const float unit : {1e-3F, 1.0F, 1e3F}) {
    Image wedge({64, 16});
    for (size_t i = 0; i < wedge.samples.size(); ++i) {
      wedge.samples[i] = unit * std::exp2(static_cast<float>(i % 64) / 8);
    }
    const Shot shot = darken_radiance(wedge, Flaws::without, random);
    EXPECT_NEAR(shot.reference.mean(), 0.48, 0.08);
    for (int x = 0; x < wedge.width; ++x) {
      EXPECT_EQ(shot.clean.at(0, x, 8), shot.clean.at(2, x, 8));
      EXPECT_EQ(shot.reference.at(0, x, 8), shot.reference.at(2, x, 8));
    }
  }
}

TEST(Camera, FusionBrightensOnlyDarkPhotosAndKeepsLamps) {
  Image photo = patches({48, 32});
  EXPECT_EQ(brighten_by_fusion(photo).samples, photo.samples);
  for (float& sample : photo.samples) sample *= 0.25F;
  photo.at(0, 5, 5) = 1;
  const Image brightened = brighten_by_fusion(photo);
  EXPECT_GT(brightened.mean(), 2 * photo.mean());
  EXPECT_EQ(brightened.at(0, 5, 5), 1);
}

TEST(Synthesis, ToneCurvesInvert) {
  const Image photo = patches({20, 20});
  Random random(6);
  for (int draw = 0; draw < 20; ++draw) {
    const auto curve = synthesis::ToneCurve::random(random);
    EXPECT_LT(largest_difference(curve.encode(curve.decode(photo)), photo), 2e-4);
  }
  EXPECT_NEAR(synthesis::ToneCurve({}).encode(Image({1, 1}, 0.18F)).mean(), 0.4614, 1e-3);
}

TEST(Synthesis, FusingOnePictureWithItselfReturnsIt) {
  const Image photo = patches({37, 29});
  EXPECT_LT(largest_difference(synthesis::fuse_exposures({photo, photo}), photo), 1e-5);
}

TEST(Synthesis, JpegLosesMoreAtLowerQuality) {
  const Image photo = patches({61, 45});
  const auto psnr_at = [&](int quality) {
    Image saved = photo;
    synthesis::pass_through_jpeg(saved, quality, false);
    return psnr(saved, photo);
  };
  EXPECT_GT(psnr_at(100), 50);
  EXPECT_GT(psnr_at(95), psnr_at(70) + 3);
  EXPECT_GT(psnr_at(70), 35);
}

TEST(Synthesis, NoiseIsUnbiasedAndOfTheSizeAskedFor) {
  const Image flat({96, 96}, 0.01F);
  Random random(7);
  for (int draw = 0; draw < 20; ++draw) {
    Image noisy = flat;
    synthesis::add_sensor_noise(noisy, 0.01F, 0.1F, random);
    EXPECT_NEAR(noisy.mean(), 0.01, 2e-4);
    EXPECT_NEAR(psnr(noisy, flat), 60, 8);
  }
}

}  // namespace
}  // namespace quatlight
