#include "core/metrics/metrics.h"

#include <gtest/gtest.h>

#include <cmath>

#include "core/base/error.h"

namespace quatlight {
namespace {

TEST(Metrics, AgreeWithScikitImageAndOpenCv) {
  Image picture({53, 37});
  Image reference(picture.size());
  for (int channel = 0; channel < 3; ++channel) {
    for (int y = 0; y < picture.height; ++y) {
      for (int x = 0; x < picture.width; ++x) {
        const int level = (3 * x + 2 * y + 40 * channel + x * y % 23) % 256;
        const int changed = std::min(level * 7 / 8 + (x * x + 5 * y + channel) % 37, 255);
        reference.at(channel, x, y) = level / 255.0F;
        picture.at(channel, x, y) = changed / 255.0F;
      }
    }
  }
  // reference_values.py prints these.
  const Metrics found = measure(picture, reference);
  EXPECT_NEAR(found.mse, 177.3086860, 1e-4);
  EXPECT_NEAR(found.psnr, 25.6435035, 1e-5);
  EXPECT_NEAR(found.ssim, 0.6426649, 1e-5);
  EXPECT_NEAR(found.chi_square, 0.2665727, 1e-6);
  EXPECT_NEAR(found.intersection, 0.8045215, 1e-6);
}

TEST(Metrics, EqualPicturesOfAnySizeScoreBest) {
  for (const Size size : {Size{1, 1}, {1, 30}, {10, 4}, {12, 11}}) {
    const Metrics found = measure(Image(size, 0.3F), Image(size, 0.3F));
    EXPECT_EQ(found.mse, 0);
    EXPECT_TRUE(std::isinf(found.psnr));
    EXPECT_DOUBLE_EQ(found.ssim, 1);
    EXPECT_EQ(found.chi_square, 0);
    EXPECT_DOUBLE_EQ(found.intersection, 1);
  }
}

TEST(Metrics, RefuseDifferentSizes) {
  EXPECT_THROW(psnr(Image({4, 6}), Image({6, 4})), Error);
  EXPECT_THROW(ssim(Image({4, 6}), Image({6, 4})), Error);
  EXPECT_THROW(chi_square(Image({4, 6}), Image({6, 4})), Error);
}

TEST(Metrics, RoundingClipsAndDropsNan) {
  Image picture({1, 1});
  picture.samples = {NAN, 7, 0.499F};
  EXPECT_EQ(rounded_to_8_bits(picture).samples, (std::vector{0.0F, 1.0F, 127 / 255.0F}));
}

}  // namespace
}  // namespace quatlight
