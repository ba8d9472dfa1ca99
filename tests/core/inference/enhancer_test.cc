// What holds for any weights.
#include "core/inference/enhancer.h"

#include <gtest/gtest.h>

#include <cstring>
#include <limits>

#include "core/colour/hsv.h"
#include "core/image/pixel_buffer.h"
#include "core/metrics/metrics.h"
#include "core/model/built_in.h"
#include "tests/core/inference/pictures.h"
#include "tests/core/model/small_models.h"
#include "tests/core/support/twin_network.h"

namespace quatlight::testing {
namespace {

Image noise_picture(Size size, float high = 0.2F) {
  Random random(size.area());
  Image image(size);
  for (float& sample : image.samples) sample = random.uniform(0, high);
  return image;
}

// The first paper's network, on a picture whose edge pixels are repeated.
Image paper_twin(const Network& network, const Image& encoded) {
  Tensor input(3, {encoded.width + 2, encoded.height + 2});
  Image result(encoded.size());
  for (int c = 0; c < 3; ++c) {
    for (int y = 0; y < input.size.height; ++y) {
      for (int x = 0; x < input.size.width; ++x) {
        input.at(c, x, y) = encoded.at(c, std::clamp(x - 1, 0, encoded.width - 1),
                                       std::clamp(y - 1, 0, encoded.height - 1));
      }
    }
  }
  const Tensor output = run_twin(network, {input});
  for (int c = 0; c < 3; ++c) {
    for (int y = 0; y < result.height; ++y) {
      for (int x = 0; x < result.width; ++x)
        result.at(c, x, y) = static_cast<float>(output.at(c, x + 1, y + 1));
    }
  }
  return result;
}

Image fused(Image first, const Image& second, Rgb (*mean)(const Rgb&, const Rgb&)) {
  for (int y = 0; y < first.height; ++y) {
    for (int x = 0; x < first.width; ++x) {
      const auto pixel = [&](const Image& of) {
        return Rgb{of.at(0, x, y), of.at(1, x, y), of.at(2, x, y)};
      };
      const Rgb middle = mean(pixel(first), pixel(second));
      for (int c = 0; c < 3; ++c) first.at(c, x, y) = middle[c];
    }
  }
  return first;
}

TEST(Enhancer, RunsThePapersNetworksAndMeansAsTheirTwinsDo) {
  const Model model = small_paper_model();
  const Image input = noise_picture({37, 9}, 1);
  const Image rgb = clipped(paper_twin(model.rgb, input));
  const Image hsv = clipped(cone_to_rgb(paper_twin(model.hsv, rgb_to_cone(input))));
  EXPECT_LT(largest_difference(enhance(model, {Mode::rgb}, input), rgb), 0.1);
  EXPECT_LT(largest_difference(enhance(model, {Mode::hsv}, input), hsv), 0.2);
  EXPECT_LT(largest_difference(enhance(model, {Mode::mean_rgb}, input), fused(rgb, hsv, rgb_mean)),
            0.2);
  EXPECT_GT(psnr(enhance(model, {Mode::mean_hsv}, input), fused(rgb, hsv, hsv_mean)), 60);
}

TEST(Enhancer, TilesEqualTheWholeAtAnySize) {
  for (const Model& model : {small_paper_model(), small_photo_model(), photo_model()}) {
    for (const Size size : {Size{1, 1}, {1, 45}, {45, 1}, {2, 3}, {83, 71}}) {
      const Image input = noise_picture(size);
      const PixelSource photo = source_of(input);
      const Options options{Mode::mean_hsv};
      const Enhancer enhancer(model, options, survey_photo(photo));
      Image tiled(size);
      for (int y = 0, step = 1; y < size.height; y += step, step += 17) {
        for (int x = 0, width = 1; x < size.width; x += width, width += 12) {
          enhancer.render(
              photo, Rect::of(size).intersection({x, y, width, step}),
              [&](const Pixels& tile) { paste(tile, x, y, tiled); }, serial_for);
        }
      }
      EXPECT_EQ(tiled.samples, enhance(model, options, input).samples)
          << size.width << "x" << size.height;
    }
  }
}

TEST(Enhancer, StrengthZeroReturnsEveryBit) {
  Image input = noise_picture({20, 20}, 3);
  input.samples[7] = std::numeric_limits<float>::quiet_NaN();
  const PixelSource photo = source_of(input);
  PixelBuffer before;
  PixelBuffer after;
  const Pixels original = before.read(photo, Rect::of(photo.size));
  const Pixels result = after.view(photo.format, original.area);
  Enhancer(small_photo_model(), {.strength = 0}, survey_photo(photo)).render(original, result);
  EXPECT_EQ(std::memcmp(original.data, result.data, original.row_bytes * input.height), 0);
}

TEST(Enhancer, ToneNetworksActOnAPhotoThatGetsNoLight) {
  Model model = photo_model();
  model.rgb.parameters[model.rgb.bias_offset(model.rgb.node_count() - 1)] += 0.1F;
  const Image result = enhance(model, {}, Image({40, 40}, 0.7F));
  EXPECT_NEAR(result.at(0, 20, 20) - result.at(1, 20, 20), 0.1, 0.01);
}

TEST(Survey, MeasuresNoiseAndIgnoresTexture) {
  for (const Size size : {Size{200, 100}, {900, 1300}}) {
    Random random(1);
    Image noisy(size, 0.2F);
    for (float& sample : noisy.samples) sample += 0.02F * random.normal();
    const Survey survey = survey_photo(source_of(noisy));
    EXPECT_NEAR(survey.noise, 0.018, 0.003);
    EXPECT_NEAR(survey.thumbnail.mean(), 0.2, 0.001);
    for (int c = 0; c < 3; ++c) std::fill(noisy.row(c, 0), noisy.row(c, size.height / 2), 0.2F);
    EXPECT_LT(survey_photo(source_of(noisy)).noise, 0.001);
  }
}

TEST(Survey, DoesNotSeeTransparentPixels) {
  const auto survey_with_hidden = [](uint8_t hidden) {
    return survey_photo(
        {{300, 200}, {SampleType::u8, true}, [=](const Pixels& into) {
           for (int y = into.area.y; y < into.area.bottom(); ++y) {
             for (int x = into.area.x; x < into.area.right(); ++x) {
               using Pixel = std::array<uint8_t, 4>;
               const Pixel pixel = x < 131 ? Pixel{20, 20, 20, 255} : Pixel{hidden, 0, 0, 0};
               std::memcpy(into.at(x, y), pixel.data(), pixel.size());
             }
           }
         }});
  };
  const Survey survey = survey_with_hidden(255);
  EXPECT_NEAR(survey.thumbnail.mean(), 20.0 / 255, 1e-5);
  EXPECT_EQ(survey.thumbnail.samples, survey_with_hidden(0).thumbnail.samples);
  EXPECT_EQ(survey.noise, survey_with_hidden(0).noise);
}

}  // namespace
}  // namespace quatlight::testing
