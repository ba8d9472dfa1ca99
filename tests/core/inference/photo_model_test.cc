// Floors under the shipped `photo` weights, on generated pictures.
#include <gtest/gtest.h>

#include <limits>

#include "core/inference/enhancer.h"
#include "core/metrics/metrics.h"
#include "core/training/camera.h"
#include "tests/core/inference/pictures.h"
#include "tests/core/training/scenes.h"

namespace quatlight::testing {
namespace {

Image scaled(Image image, float factor) {
  for (float& sample : image.samples) sample *= factor;
  return image;
}

Image with_noise(Image image, float deviation, int grain = 1) {
  Random random(1);
  Image noise({image.width / grain, image.height / grain});
  for (float& sample : noise.samples) sample = deviation * random.normal();
  noise = resize(noise, image.size());
  std::ranges::transform(image.samples, noise.samples, image.samples.begin(), std::plus());
  return rounded_to_8_bits(std::move(image));
}

Image good_scene(Size size, uint64_t seed) { return scaled(card_scene(size, seed), 1.05F); }
Image dark_scene(Size size, uint64_t seed) { return scaled(card_scene(size, seed), 0.2F); }

Image grey_ramp(int width, float top) {
  Image ramp({width, 48});
  for (size_t at = 0; at < ramp.samples.size(); ++at) {
    ramp.samples[at] = top * static_cast<float>(at % width) / static_cast<float>(width - 1);
  }
  return ramp;
}

class PhotoModel : public ::testing::TestWithParam<Mode> {
 protected:
  static Image enhanced(const Image& image, float strength = 1, float denoise = 1) {
    return enhance(photo_model(), {GetParam(), strength, denoise}, image);
  }
};

INSTANTIATE_TEST_SUITE_P(Modes, PhotoModel,
                         ::testing::Values(Mode::rgb, Mode::hsv, Mode::mean_rgb, Mode::mean_hsv));

TEST_P(PhotoModel, RestoresDarkenedScenes) {
  constexpr int kScenes = 12;
  double mean_psnr = 0;
  double mean_ssim = 0;
  for (int seed = 0; seed < kScenes; ++seed) {
    Random random(seed);
    const Shot shot = darken_photo(good_scene({240, 160}, seed), Flaws::with, random);
    const Image result = enhanced(shot.dark);
    mean_psnr += psnr(result, shot.reference) / kScenes;
    mean_ssim += ssim(result, shot.reference) / kScenes;
  }
  EXPECT_GT(mean_psnr, 20);
  EXPECT_GT(mean_ssim, 0.8);
}

TEST_P(PhotoModel, LeavesGoodScenesAlone) {
  for (int seed = 0; seed < 4; ++seed) {
    const Image good = good_scene({240, 160}, seed);
    EXPECT_GT(psnr(enhanced(good), good), 45) << seed;
  }
}

TEST_P(PhotoModel, KeepsLampsAndDoesNotBurnOutWhatIsNearThem) {
  Image night = dark_scene({240, 160}, 1);
  for (int c = 0; c < 3; ++c) {
    for (int y = 30; y < 50; ++y) {
      std::fill_n(night.row(c, y) + 40, 20, c == 2 ? 0.8F : 0.93F);
      std::fill_n(night.row(c, y) + 60, 20, 0.78F);
    }
  }
  const Image result = enhanced(night);
  EXPECT_GT(result.mean(), 1.4 * night.mean());
  EXPECT_GE(result.at(0, 50, 40), 0.93F);
  EXPECT_LT(result.at(2, 50, 40), result.at(0, 50, 40));
  EXPECT_LT(result.at(0, 70, 40), 253.5 / 255);
}

// It may fall by `most_dip` levels from one pixel to the next.
void expect_neutral_and_rising(const Image& ramp, float most_dip) {
  const Image stored = rounded_to_8_bits(ramp);
  for (int y = 0; y < ramp.height; ++y) {
    for (int x = 1; x < ramp.width; ++x) {
      const auto [low, high] =
          std::minmax({stored.at(0, x, y), stored.at(1, x, y), stored.at(2, x, y)});
      ASSERT_LT(255 * (high - low), 2.5) << x;
      for (int c = 0; c < 3; ++c)
        ASSERT_GE(ramp.at(c, x, y), ramp.at(c, x - 1, y) - most_dip / 255) << x;
    }
  }
}

TEST_P(PhotoModel, KeepsAGreyRampNeutralAndRising) {
  for (const float top : {1.0F, 0.5F, 0.25F, 0.1F}) {
    SCOPED_TRACE(top);
    expect_neutral_and_rising(enhanced(grey_ramp(256, top)), 0);
    // In 8 bits a dark ramp is a staircase, whose steps any 3x3 filter rings on a little.
    expect_neutral_and_rising(enhanced(rounded_to_8_bits(grey_ramp(256, top))), 0.5F);
  }
}

TEST_P(PhotoModel, PutsNoBandsOrCheckerboardInADeepGradient) {
  for (const float top : {1.0F, 0.25F, 0.1F}) {
    const Image result = enhanced(grey_ramp(2048, top));
    for (int x = 65; x < result.width; ++x) {
      for (int y = 1; y < result.height; ++y) {
        ASSERT_NEAR(result.at(1, x, y), result.at(1, x - 1, y), 0.5 / 255) << top << " at " << x;
        ASSERT_NEAR(result.at(1, x, y), result.at(1, x, y - 1), 0.5 / 255) << top << " at " << x;
      }
    }
  }
}

TEST_P(PhotoModel, KeepsBlackBlack) {
  const Image black({50, 40});
  EXPECT_LT(largest_difference(enhanced(black), black), 0.5);
}

TEST_P(PhotoModel, KeepsWhatLiesOutsideZeroToOne) {
  Image input = dark_scene({96, 64}, 2);
  for (int c = 0; c < 3; ++c) input.at(c, 20, 20) = 7;
  input.at(2, 50, 20) = -0.05F;
  const Image result = enhanced(input);
  EXPECT_NEAR(result.at(0, 20, 20), 7, 0.03);
  EXPECT_LT(result.at(2, 50, 20), -0.05F);
}

TEST_P(PhotoModel, IsNotSpoiltByPixelsThatAreNotNumbers) {
  using Limits = std::numeric_limits<float>;
  const Image clean = dark_scene({240, 160}, 3);
  Image spoilt = clean;
  spoilt.at(0, 10, 10) = Limits::quiet_NaN();
  spoilt.at(1, 12, 10) = Limits::infinity();
  spoilt.at(2, 14, 10) = -Limits::infinity();
  const Image result = enhanced(spoilt);
  EXPECT_TRUE(
      std::ranges::all_of(result.samples, [](float sample) { return std::isfinite(sample); }));
  const Rect rest{24, 0, 216, 160};
  EXPECT_LT(largest_difference(crop(result, rest), crop(enhanced(clean), rest)), 2);
}

TEST_P(PhotoModel, TreatsAnEnlargementAsTheOriginal) {
  const Image dark = dark_scene({200, 150}, 4);
  const Image large = enhanced(resize(dark, {800, 600}), 1, 0);
  EXPECT_GT(psnr(resize(large, dark.size()), enhanced(dark, 1, 0)), 30);
}

TEST_P(PhotoModel, FollowsItsSlidersSmoothly) {
  const Image dark = with_noise(dark_scene({120, 80}, 5), 0.01F);
  Image by_strength = dark;
  Image by_denoise = enhanced(dark, 1, 0);
  for (int step = 1; step <= 40; ++step) {
    const Image stronger = enhanced(dark, static_cast<float>(step) / 20);
    const Image smoother = enhanced(dark, 1, static_cast<float>(step) / 20);
    EXPECT_GT(stronger.mean(), by_strength.mean()) << step;
    EXPECT_GT(psnr(stronger, by_strength), 28) << step;
    EXPECT_GT(psnr(smoother, by_denoise), 40) << step;
    by_strength = stronger;
    by_denoise = smoother;
  }
}

TEST_P(PhotoModel, RemovesNoise) {
  const Image clean = dark_scene({240, 160}, 6);
  const Image noisy = with_noise(clean, 0.01F);
  const Image ideal = enhanced(clean, 1, 0);
  EXPECT_GT(psnr(enhanced(noisy), ideal), psnr(enhanced(noisy, 1, 0), ideal) + 4);
}

TEST(LargePhoto, LosesItsCoarseNoiseAndMatchesItsOwnReduction) {
  const Image clean = resize(dark_scene({600, 400}, 7), {6000, 4000});
  const Image noisy = with_noise(clean, 0.015F, 2);
  const Image result = enhance(photo_model(), {}, noisy);
  const Image reduced = resize(result, {600, 400});
  const Image of_reduction = enhance(photo_model(), {}, resize(noisy, reduced.size()));
  EXPECT_GT(psnr(reduced, of_reduction), 30);
  EXPECT_NEAR(reduced.mean(), of_reduction.mean(), 2.0 / 255);

  const Rect area{2000, 1500, 800, 800};
  const auto undenoised = [&](const Image& image) {
    return Enhancer(photo_model(), {.denoise = 0}, survey_photo(source_of(noisy)))
        .tone_input(source_of(image), area)
        .colour;
  };
  EXPECT_GT(psnr(crop(result, area), undenoised(clean)),
            psnr(undenoised(noisy), undenoised(clean)) + 4);
}

}  // namespace
}  // namespace quatlight::testing
