#include "core/training/example.h"

#include <gmock/gmock.h>

#include "core/base/error.h"
#include "core/training/tone_samples.h"
#include "tests/core/model/small_models.h"
#include "tests/core/training/scenes.h"

namespace quatlight {
namespace {

constexpr Size kSize{400, 300};

Image noisy_dark(Image picture) {
  Random random(1);
  for (float& sample : picture.samples) sample += random.uniform(-0.08F, 0.08F);
  return darkened_as_in_paper(picture);
}

std::string fault_of(const Image& dark, const Image& good) {
  try {
    example_from_pair("pair", source_of(dark), source_of(good), 10);
    return "none";
  } catch (const Error& error) {
    return error.what();
  }
}

using testing::HasSubstr;

TEST(PairCheck, AcceptsNoiseGradesAndBlankPairs) {
  const Image good = card_scene(kSize, 1);
  EXPECT_EQ(fault_of(noisy_dark(good), graded(good)), "none");
  EXPECT_EQ(fault_of(good, graded(good)), "none");
  EXPECT_EQ(fault_of(Image({16, 900}, 0.1F), Image({16, 900}, 0.5F)), "none");
}

TEST(PairCheck, IgnoresAFewWildFloats) {
  Image good = card_scene(kSize, 1);
  Image dark = noisy_dark(good);
  dark.at(0, 50, 50) = good.at(1, 200, 150) = INFINITY;
  dark.at(2, 90, 20) = NAN;
  EXPECT_EQ(fault_of(dark, good), "none");
}

TEST(PairCheck, NamesEachFault) {
  const Image good = card_scene(kSize, 1);
  EXPECT_THAT(fault_of(noisy_dark(good), Image({300, 400})), HasSubstr("400x300 and 300x400"));
  EXPECT_THAT(fault_of(noisy_dark(good), card_scene(kSize, 2)), HasSubstr("different scenes"));
  EXPECT_THAT(fault_of(Image(kSize), good), HasSubstr("different scenes"));
  EXPECT_THAT(fault_of(good, noisy_dark(good)), HasSubstr("swapped"));
  EXPECT_THAT(fault_of(Image({1, 40}), Image({1, 40})), HasSubstr("too small"));
}

TEST(PairCheck, FindsSmallAndLargeShiftsAndZooms) {
  const Image scene = card_scene({440, 340}, 1);
  const Image dark = noisy_dark(crop(scene, Rect::of(kSize)));
  for (const Rect& area :
       {Rect{2, 0, 400, 300}, {5, 7, 400, 300}, {0, 30, 400, 300}, {4, 3, 392, 294}}) {
    EXPECT_THAT(fault_of(dark, resize(crop(scene, area), kSize)), HasSubstr("misaligned"))
        << area.y;
  }
}

TEST(Example, TwoHundredLargePairsFitIn300Megabytes) {
  const PixelSource photo{{3000, 2000}, {SampleType::u8, false}, [](const Pixels& into) {
                            for (int y = into.area.y; y < into.area.bottom(); ++y) {
                              std::fill_n(into.at(into.area.x, y), 3 * into.area.width,
                                          std::byte{90});
                            }
                          }};
  const Example example = example_from_pair("pair", photo, photo, 200);
  size_t floats = example.dark.samples.size() + example.good.samples.size() +
                  example.survey.thumbnail.samples.size();
  for (const Crop& crop : example.crops)
    floats += crop.dark.samples.size() + crop.good.samples.size();
  EXPECT_LT(200 * floats * sizeof(float), 300'000'000);
  EXPECT_NEAR(example.good.mean(), 90 / 255.0, 1e-4);
}

TEST(Example, LeavesOutWhatIsTransparent) {
  const auto opaque_from = [](int first_column) {
    return PixelSource{kSize, {SampleType::u8, true}, [=](const Pixels& into) {
                         for (int y = into.area.y; y < into.area.bottom(); ++y) {
                           for (int x = into.area.x; x < into.area.right(); ++x) {
                             std::fill_n(into.at(x, y), 3, std::byte{90});
                             into.at(x, y)[3] = x < first_column ? std::byte{0} : std::byte{255};
                           }
                         }
                       }};
  };
  for (const Crop& crop : example_from_pair("pair", opaque_from(0), opaque_from(150), 1).crops) {
    EXPECT_GE(crop.area.x, 150);
  }
  EXPECT_THROW(example_from_pair("pair", opaque_from(0), opaque_from(400), 1), Error);
}

TEST(Example, DarkensGoodPhotosAsTheStartingModelNeeds) {
  const Image good = card_scene({120, 90}, 1);
  const auto for_paper = examples_from_photo("a", source_of(good), small_paper_model(), 50, 1);
  const Crop& crop = for_paper.at(0).crops.at(0);
  EXPECT_NEAR(crop.dark.at(1, crop.area.x - crop.surroundings.x, crop.area.y - crop.surroundings.y),
              0.2F * crop.good.at(1, 0, 0), 0.002F);

  const auto for_photo = examples_from_photo("a", source_of(good), small_photo_model(), 20, 1);
  EXPECT_LT(for_photo.at(0).dark.mean(), 0.75F * good.mean());
  EXPECT_NE(for_photo.at(0).dark.samples, for_photo.at(1).dark.samples);
  EXPECT_THROW(examples_from_photo("a", source_of(noisy_dark(good)), small_photo_model(), 1, 1),
               Error);
}

}  // namespace
}  // namespace quatlight
