#include "plugin/common/colour.h"

#include <gtest/gtest.h>

#include <vector>

#include "core/base/random.h"

namespace quatlight {
namespace {

class ColourTest : public testing::Test {
 protected:
  static void SetUpTestSuite() { babl_init(); }

  static const Babl* working(const char* name, const char* space = "sRGB") {
    return working_format(babl_format_with_space(name, babl_space(space))).babl;
  }
};

TEST_F(ColourTest, IntegerSrgbKeepsItsType) {
  EXPECT_EQ(working("R'G'B' u8"), babl_format("R'G'B' u8"));
  EXPECT_EQ(working("R'G'B'A u16"), babl_format("R'G'B'A u16"));
  EXPECT_EQ(working("Y'A u8"), babl_format("R'G'B'A u8"));
}

TEST_F(ColourTest, AllElseBecomesSrgbFloat) {
  EXPECT_EQ(working("RGB u16"), babl_format("R'G'B' float"));
  EXPECT_EQ(working("R'aG'aB'aA u8"), babl_format("R'G'B'A float"));
  EXPECT_EQ(working("R'G'B' half"), babl_format("R'G'B' float"));
  EXPECT_EQ(working("R'G'B' u8", "ProPhoto"), babl_format("R'G'B' float"));
}

TEST_F(ColourTest, WideGamutPixelsComeBackUnclipped) {
  constexpr int kPixels = 1300;
  const Babl* stored = babl_format_with_space("R'G'B' u8", babl_space("Rec2020"));
  const Babl* floats = working_format(stored).babl;
  Random random(1);
  std::vector<std::byte> before(3 * kPixels);
  for (std::byte& sample : before) sample = static_cast<std::byte>(random.below(256));
  std::vector<float> between(before.size());
  std::vector<std::byte> after(before.size());
  auto* between_bytes = reinterpret_cast<std::byte*>(between.data());
  Conversion(stored, floats)(before.data(), between_bytes, kPixels);
  Conversion(floats, stored)(between_bytes, after.data(), kPixels);
  EXPECT_LT(*std::ranges::min_element(between), -0.5);
  EXPECT_EQ(after, before);
}

}  // namespace
}  // namespace quatlight
