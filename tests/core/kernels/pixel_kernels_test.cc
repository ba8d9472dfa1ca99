#include <gmock/gmock.h>

#include <limits>

#include "core/colour/hsv.h"
#include "core/kernels/colour.h"
#include "core/kernels/pack.h"
#include "core/kernels/stages.h"
#include "core/model/curve.h"
#include "tests/core/kernels/every_target.h"

namespace quatlight::testing {
namespace {

using kernels::read_only;
using kernels::Row3;

auto near(const Rgb& expected, float tolerance = 1e-4F) {
  return ::testing::Pointwise(::testing::FloatNear(tolerance), expected);
}

template <typename T>
void expect_round_trip(PixelFormat format, int length, float white, const Row3& colour,
                       float* alpha) {
  Random random(length);
  std::vector<T> samples(length * format.channels());
  for (T& sample : samples) sample = static_cast<T>(random.uniform() * white);
  const auto* bytes = reinterpret_cast<const std::byte*>(samples.data());
  kernels::unpack(bytes, format, length, colour, alpha);
  for (size_t at = 0; at < samples.size(); ++at) {
    const size_t channel = at % format.channels();
    ASSERT_NEAR((channel < 3 ? colour[channel] : alpha)[at / format.channels()],
                samples[at] / white, 1e-6);
  }
  std::vector<T> packed(samples.size());
  kernels::pack(read_only(colour), bytes, format, length,
                reinterpret_cast<std::byte*>(packed.data()));
  EXPECT_EQ(packed, samples);
}

using PixelKernels = OnEveryTarget;
QUATLIGHT_ON_EVERY_TARGET(PixelKernels);

TEST_P(PixelKernels, UnpackAndPackEveryFormat) {
  for (const int length : kAwkwardLengths) {
    for (const bool has_alpha : {false, true}) {
      const Row3 colour = random_colours(length, 0, 0);
      float* alpha = random_row(length, 0, 0);
      expect_round_trip<uint8_t>({SampleType::u8, has_alpha}, length, 255, colour, alpha);
      expect_round_trip<uint16_t>({SampleType::u16, has_alpha}, length, 65535, colour, alpha);
      expect_round_trip<float>({SampleType::f32, has_alpha}, length, 1, colour, alpha);
    }
  }
}

TEST_P(PixelKernels, UnpackOnlyFiniteNumbers) {
  using Limits = std::numeric_limits<float>;
  const std::array samples{Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()};
  const Row3 colour = random_colours(1, 0, 1);
  kernels::unpack(reinterpret_cast<const std::byte*>(samples.data()), {SampleType::f32, false}, 1,
                  colour);
  EXPECT_THAT(pixel(colour, 0), ::testing::ElementsAre(0, 1e30F, -1e30F));
}

TEST_P(PixelKernels, ConvertAndFuseColoursAsTheirTwinsDo) {
  for (const int length : kAwkwardLengths) {
    const Row3 first = random_colours(length, 0, 1);
    const Row3 second = random_colours(length, 0, 1);
    const Row3 points = random_colours(length, -1, 1);
    for (int c = 0; c < 3; ++c) first[c][0] = 0.5F;
    for (int c = 0; c < 3; ++c) second[c][length / 2] = 0;
    const auto [cone, colour, fused, blended] =
        std::array{random_colours(length, 0, 0), random_colours(length, 0, 0),
                   random_colours(length, 0, 0), random_colours(length, 0, 0)};
    kernels::rgb_to_cone(read_only(first), cone, length);
    kernels::cone_to_rgb(read_only(points), colour, length);
    kernels::hsv_mean(read_only(first), read_only(second), fused, length);
    kernels::blend(read_only(first), read_only(second), 0.5F, blended, length);
    for (int x = 0; x < length; ++x) {
      ASSERT_THAT(pixel(cone, x), near(rgb_to_cone(pixel(first, x))));
      ASSERT_THAT(pixel(colour, x), near(cone_to_rgb(pixel(points, x))));
      ASSERT_THAT(pixel(fused, x), near(hsv_mean(pixel(first, x), pixel(second, x)), 1e-3F));
      ASSERT_THAT(pixel(blended, x), near(rgb_mean(pixel(first, x), pixel(second, x))));
    }
  }
}

TEST_P(PixelKernels, LiftAsTheirTwinDoes) {
  for (const int length : kAwkwardLengths) {
    kernels::CurveRow curves{{}, {0.2F, 0.5F, 0.3F}, {-0.5F, 0.1F, 1.5F}};
    for (kernels::ConstRow3& row : curves.rows) {
      row = {random_row(length, 2, 20), random_row(length, 0.5F, 4), random_row(length, 0, 5)};
    }
    const Row3 colour = random_colours(length, -0.3F, 1.3F);
    const Row3 excess = random_colours(length, 0, 0);
    float* lift = random_row(length, 0, 0);
    std::vector<LiftedPixel> expected;
    for (int x = 0; x < length; ++x) {
      const auto field = [&](int index) {
        return 0.2F * curves.rows[0][index][x] + 0.5F * curves.rows[1][index][x] +
               0.3F * curves.rows[2][index][x];
      };
      expected.push_back(
          lift_pixel({field(0), field(1), field(2)}, curves.balance, pixel(colour, x)));
    }
    kernels::lift_colours(curves, colour, lift, length);
    kernels::split_excess(colour, excess, length);
    for (int x = 0; x < length; ++x) {
      ASSERT_NEAR(lift[x], expected[x].lift, 1e-4);
      for (int c = 0; c < 3; ++c) {
        ASSERT_NEAR(colour[c][x], std::clamp(expected[x].colour[c], 0.0F, 1.0F), 1e-4);
        ASSERT_NEAR(colour[c][x] + excess[c][x], expected[x].colour[c], 1e-4);
      }
    }
  }
}

TEST_P(PixelKernels, FeedAndApplyTheNoiseNetwork) {
  for (const int length : kAwkwardLengths) {
    const auto [colour, correction, encoded, result] =
        std::array{random_colours(length, 0, 1), random_colours(length, -1, 1),
                   random_colours(length, 0, 0), random_colours(length, 0, 0)};
    const float* lift = random_row(length, 0, 0.9F);
    float* level = random_row(length, 0, 0);
    kernels::encode_for_noise(read_only(colour), lift, 0.01F, level, encoded, length);
    kernels::correct_noise(read_only(colour), lift, read_only(correction), 0.7F, result, length);
    for (int x = 0; x < length; ++x) {
      ASSERT_NEAR(level[x], kNoiseLevelScale * std::sqrt(0.01F / (1 - lift[x])) - 1, 1e-5);
      Rgb on_axes{};
      Rgb corrected = pixel(colour, x);
      for (int c = 0; c < 3; ++c) {
        for (int axis = 0; axis < 3; ++axis) {
          on_axes[axis] += kOpponentAxes[axis][c] * kNoiseColourScale * (colour[c][x] - 0.5F);
          corrected[c] +=
              kOpponentAxes[axis][c] * 0.7F * correction_weight(lift[x]) * correction[axis][x];
        }
        corrected[c] = std::clamp(corrected[c], 0.0F, 1.0F);
      }
      ASSERT_THAT(pixel(encoded, x), near(on_axes));
      ASSERT_THAT(pixel(result, x), near(corrected));
    }
  }
}

}  // namespace
}  // namespace quatlight::testing
