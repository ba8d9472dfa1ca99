#include "core/colour/hsv.h"

#include <gmock/gmock.h>

#include "core/base/random.h"

namespace quatlight {
namespace {

auto near(const Rgb& colour, float tolerance = 1e-5F) {
  return testing::Pointwise(testing::FloatNear(tolerance), colour);
}

TEST(Hsv, KnowsThePrimariesAndTheirMixtures) {
  const std::array<Rgb, 6> wheel{
      {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 1, 1}, {0, 0, 1}, {1, 0, 1}}};
  for (int sixth = 0; sixth < 6; ++sixth) EXPECT_FLOAT_EQ(to_hsv(wheel[sixth]).hue, sixth / 6.0F);
}

TEST(Hsv, ConeIsValueSineCosine) {
  EXPECT_THAT(rgb_to_cone(Rgb{0.8F, 0.2F, 0.2F}), near({0.8F, 0, 0.6F}));
  EXPECT_THAT(rgb_to_cone(Rgb{0.5F, 1, 0}), near({1, 1, 0}));
  EXPECT_THAT(rgb_to_cone(Rgb{0.3F, 0.3F, 0.3F}), near({0.3F, 0, 0}));
}

TEST(Hsv, AnyColourSurvivesTheConeAndAMeanWithItself) {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const Rgb colour{random.uniform(-1, 2), random.uniform(-1, 2), random.uniform(-1, 2)};
    ASSERT_THAT(cone_to_rgb(rgb_to_cone(colour)), near(colour));
    ASSERT_THAT(hsv_mean(colour, colour), near(colour));
  }
}

TEST(Means, RgbMeanAveragesEachChannel) {
  EXPECT_THAT(rgb_mean({1, 0, 0.2F}, {0, 0.5F, 0.4F}), near({0.5F, 0.25F, 0.3F}));
}

TEST(Means, HueGoesTheShortWayRound) {
  const Rgb mean = hsv_mean(to_rgb({0.02F, 0.5F, 1}), to_rgb({0.80F, 0.5F, 1}));
  EXPECT_THAT(mean, near(to_rgb({0.91F, 0.5F, 1})));
}

TEST(Means, SaturationAndValueAreAveraged) {
  const Rgb mean = hsv_mean(to_rgb({0.3F, 0.2F * 0.4F, 0.4F}), to_rgb({0.3F, 0.6F * 0.8F, 0.8F}));
  EXPECT_THAT(mean, near(to_rgb({0.3F, 0.4F * 0.6F, 0.6F})));
}

TEST(Means, AGreyOfAnyHueLeavesTheOtherHueAlone) {
  for (const Rgb& grey : {Rgb{0.8F, 0.8F, 0.8F}, {0.8001F, 0.8F, 0.8F}, {0.8F, 0.8001F, 0.8F}}) {
    EXPECT_THAT(hsv_mean(grey, {0.2F, 0.2F, 0.8F}), near({0.5F, 0.5F, 0.8F}, 1e-3F));
  }
}

TEST(Means, NoiseNearBlackIsNotAmplified) {
  EXPECT_THAT(hsv_mean({1e-6F, 0, -0.001F}, {0.2F, 0.2F, 0.2F}), near({0.1F, 0.1F, 0.1F}, 2e-3F));
}

}  // namespace
}  // namespace quatlight
