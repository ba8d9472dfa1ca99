#include <gegl-plugin.h>

#include "core/inference/enhancer.h"
#include "plugin/common/option_table.h"
#include "tests/plugin/gegl/graph.h"

namespace quatlight {
namespace {

using OperationPixels = GeglTest;

Floats by_the_core(const Floats& pixels, const char* model, const Options& options) {
  Image image({kBox.width, kBox.height});
  const auto each_colour = [&](const auto& visit) {
    for (size_t at = 0; at < pixels.size(); ++at) {
      if (at % 4 < 3) visit(at, image.samples[at % 4 * image.size().area() + at / 4]);
    }
  };
  each_colour([&](size_t at, float& sample) { sample = pixels[at]; });
  image = enhance(built_in_model(model), options, image);
  Floats result = pixels;
  each_colour([&](size_t at, float sample) { result[at] = sample; });
  return result;
}

const Babl* wide_space(const Babl* curve) {
  return babl_space_from_chromaticities(nullptr, 0.3127, 0.329, 0.68, 0.32, 0.265, 0.69, 0.15, 0.06,
                                        curve, curve, curve, BABL_SPACE_FLAG_NONE);
}

TEST_F(OperationPixels, EveryOptionReachesTheCore) {
  const Floats scene = dark_scene();
  Graph graph(buffer_of(scene, rgba()));
  for (const char* model : kBuiltInModels) {
    for (const ModeChoice& choice : kModes) {
      graph.set("model", model).set("mode", choice.mode).set("strength", 0.75).set("denoise", 1.5);
      const Floats expected = by_the_core(scene, model, {choice.mode, 0.75F, 1.5F});
      EXPECT_LT(largest_difference(graph.pixels(), expected), 1e-5) << model << choice.nick;
      EXPECT_GT(largest_difference(scene, expected), 0.1);
    }
  }
}

TEST_F(OperationPixels, ChunksThreadsAndOriginChangeNothing) {
  const Floats scene = dark_scene();
  const Babl* format = babl_format("R'G'B' u8");
  const Floats whole = Graph(buffer_of(scene, format)).pixels();
  for (const int threads : {1, 3}) {
    g_object_set(gegl_config(), "threads", threads, nullptr);
    const Buffer moved = buffer_of(scene, format, {-77, 35, kBox.width, kBox.height});
    for (const int chunk : {37, 128, 1000}) {
      EXPECT_EQ(Graph(moved).pixels(chunk), whole) << threads << " threads, chunks of " << chunk;
    }
  }
}

TEST_F(OperationPixels, SmallChunksOfAPanoramaMatch) {
  const GeglRectangle box = {-3, 0, 6400, 130};  // a row of chunks is more than one block
  const Buffer input = buffer_of(dark_scene(box), rgba(), box);
  EXPECT_EQ(Graph(input, "paper").pixels(128), Graph(input, "paper").pixels());
}

TEST_F(OperationPixels, ChunksMatchBehindAnOperationThatComputesOnlyWhatIsAsked) {
  const auto behind_exposure = [](int chunk) {
    Graph graph(buffer_of(dark_scene(), rgba()));
    gegl_node_link_many(graph.source, graph.add("gegl:exposure", "exposure", -0.5), graph.filter,
                        nullptr);
    return graph.pixels(chunk);
  };
  EXPECT_LT(largest_difference(behind_exposure(50), behind_exposure(1000)), kLevel / 4);
}

TEST_F(OperationPixels, EveryEncodingGivesTheSamePictureAndIsKept) {
  const Floats scene = dark_scene();
  const Babl* wide = wide_space(babl_trc_gamma(2.2));
  for (const Babl* format :
       {babl_format("R'G'B' u8"), babl_format("R'G'B'A u8"), babl_format("R'G'B' u16"),
        babl_format("R'G'B'A half"), babl_format("RGB float"), babl_format("RaGaBaA float"),
        babl_format_with_space("R'G'B' u16", wide), babl_format_with_space("RGBA float", wide),
        babl_format_with_space("R'G'B' float", wide_space(babl_trc("linear")))}) {
    const Buffer input = buffer_of(scene, format);
    const Graph graph(input);
    const Floats result = by_the_core(samples_of(input), kDefaultModel, {});
    const Floats expected = samples_of(buffer_of(result, format));  // clipped to its gamut
    EXPECT_LT(largest_difference(graph.pixels(), expected), 1.01 * kLevel) << babl_get_name(format);
    EXPECT_EQ(gegl_operation_get_format(gegl_node_get_gegl_operation(graph.filter), "output"),
              format);
  }
}

TEST_F(OperationPixels, GreyStaysGreyAndMatchesItsRgbForm) {
  for (const char* name : {"Y' u8", "Y'A u16", "Y float"}) {
    const Babl* format = babl_format(name);
    const Buffer grey = buffer_of(dark_scene(), format);
    const Floats in_rgb = by_the_core(samples_of(grey), kDefaultModel, {});
    EXPECT_LT(largest_difference(Graph(grey).pixels(), samples_of(buffer_of(in_rgb, format))),
              1.01 * kLevel)
        << name;
  }
}

TEST_F(OperationPixels, APaletteDoesNotLimitTheResult) {
  const Babl* palette = nullptr;
  babl_new_palette(nullptr, &palette, nullptr);
  std::array<guchar, 9> colours = {5, 6, 7, 20, 15, 10, 30, 35, 40};
  babl_palette_set_palette(palette, babl_format("R'G'B' u8"), colours.data(), 3);
  const Buffer indexed = buffer_of(dark_scene(), palette);
  const Floats expected = clipped(by_the_core(samples_of(indexed), kDefaultModel, {}));
  EXPECT_LT(largest_difference(Graph(indexed).pixels(), expected), kLevel);
}

TEST_F(OperationPixels, AlphaIsKeptAndHiddenPixelsDoNotCount) {
  Floats scene = dark_scene();
  for (size_t at = 3; at < scene.size(); at += 4) scene[at] = static_cast<float>(at % 255) * kLevel;
  const size_t hidden = size_t{4} * kBox.width * 60;
  std::fill_n(scene.begin(), hidden, 0.0F);
  Floats with_white = scene;
  for (size_t at = 0; at < hidden; ++at) with_white[at] = at % 4 < 3 ? 1 : 0;

  const Floats result = Graph(buffer_of(scene, babl_format("R'G'B'A u8"))).pixels();
  const Floats other = Graph(buffer_of(with_white, babl_format("R'G'B'A u8"))).pixels();
  for (size_t at = 3; at < scene.size(); at += 4) ASSERT_NEAR(result[at], scene[at], 1e-6);
  EXPECT_TRUE(std::equal(result.begin() + 2 * hidden, result.end(), other.begin() + 2 * hidden));
}

TEST_F(OperationPixels, ZeroStrengthReturnsTheVeryBytes) {
  for (const Babl* format : {babl_format("RGB u16"), babl_format("Y'A u8"),
                             babl_format_with_space("RGBA float", wide_space(babl_trc("sRGB")))}) {
    const Buffer input = buffer_of(dark_scene(), format);
    EXPECT_EQ(samples_of<guchar>(Graph(input).set("strength", 0.0).render(100, format), format),
              samples_of<guchar>(input, format));
  }
}

TEST_F(OperationPixels, BrokenFloatsStayWhereTheyAre) {
  const Floats scene = dark_scene();
  const Floats clean = Graph(buffer_of(scene, rgba())).pixels();
  const int centre = 100 * kBox.width + 150;
  for (const float broken : {NAN, INFINITY, -INFINITY, -5.0F}) {
    Floats damaged = scene;
    std::fill_n(damaged.begin() + ptrdiff_t{4} * centre, 3, broken);
    Floats result = Graph(buffer_of(damaged, rgba())).pixels();
    // Its neighbours may feel it as they would a black or a white pixel, but stay numbers.
    for (int y = -8; y <= 8; ++y) {
      for (int x = -8 * 4; x < 9 * 4; ++x) {
        const int at = 4 * (centre + y * kBox.width) + x;
        EXPECT_TRUE(std::isfinite(result[at]) || at / 4 == centre) << broken;
        result[at] = clean[at];
      }
    }
    EXPECT_LT(largest_difference(result, clean), 4 * kLevel) << broken;
  }
}

TEST_F(OperationPixels, TinyAndThinPhotosKeepTheirSize) {
  for (const GeglRectangle box :
       {GeglRectangle{0, 0, 1, 1}, GeglRectangle{3, 3, 1, 70}, GeglRectangle{0, 0, 129, 2}}) {
    Floats grey(size_t{4} * box.width * box.height, 0.1F);
    const Buffer result = Graph(buffer_of(grey, babl_format("R'G'B' u8"), box)).render();
    EXPECT_TRUE(gegl_rectangle_equal(gegl_buffer_get_extent(result.get()), &box));
    EXPECT_GT(std::ranges::min(samples_of(result)), 0.1F);
  }
}

TEST_F(OperationPixels, AnInfinitePlaneOrNoInputPassesThrough) {
  Graph graph(buffer_of(dark_scene(), rgba()));
  GeglColor* colour = gegl_color_new("#102030");
  gegl_node_link(graph.add("gegl:color", "value", colour), graph.filter);
  g_object_unref(colour);
  const auto one_pixel = [&] {
    std::array<guchar, 4> pixel{};
    const GeglRectangle area = {-5, 9, 1, 1};
    gegl_node_blit(graph.filter, 1, &area, babl_format("R'G'B'A u8"), pixel.data(),
                   GEGL_AUTO_ROWSTRIDE, GEGL_BLIT_DEFAULT);
    return pixel;
  };
  EXPECT_EQ(one_pixel(), (std::array<guchar, 4>{0x10, 0x20, 0x30, 0xff}));
  gegl_node_disconnect(graph.filter, "input");
  EXPECT_EQ(one_pixel(), (std::array<guchar, 4>{}));
}

}  // namespace
}  // namespace quatlight
