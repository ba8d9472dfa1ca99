// Buffers and a small graph around the operation, which is loaded as any host would load it.
#pragma once

#include <gegl.h>
#include <gtest/gtest.h>

#include <cmath>
#include <memory>
#include <vector>

#include "core/model/built_in.h"
#include "plugin/gegl/operation.h"
#include "tests/core/training/scenes.h"

namespace quatlight {

using Buffer = std::shared_ptr<GeglBuffer>;
using Floats = std::vector<float>;

constexpr float kLevel = 1.0F / 255;
constexpr GeglRectangle kBox = {0, 0, 301, 233};
inline const Babl* rgba() { return babl_format("R'G'B'A float"); }

class GeglTest : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    gegl_init(nullptr, nullptr);
    ASSERT_TRUE(gegl_has_operation(kOperationName)) << "run this test through meson";
  }
  void SetUp() override { g_object_set(gegl_config(), "threads", 2, nullptr); }
};

// Opaque RGBA, on 8-bit levels.
inline Floats dark_scene(const GeglRectangle& box = kBox, uint64_t seed = 1) {
  const Image scene = resize(card_scene({kBox.width, kBox.height}, seed), {box.width, box.height});
  Floats pixels;
  for (int y = 0; y < box.height; ++y) {
    for (int x = 0; x < box.width; ++x) {
      for (int c = 0; c < 3; ++c) pixels.push_back(std::round(45 * scene.at(c, x, y)) * kLevel);
      pixels.push_back(1);
    }
  }
  return pixels;
}

inline Buffer buffer_of(const Floats& pixels, const Babl* format, const GeglRectangle& box = kBox) {
  Buffer buffer(gegl_buffer_new(&box, format), g_object_unref);
  gegl_buffer_set(buffer.get(), &box, 0, rgba(), pixels.data(), GEGL_AUTO_ROWSTRIDE);
  return buffer;
}

template <typename Sample = float>
std::vector<Sample> samples_of(const Buffer& buffer, const Babl* format = rgba()) {
  const GeglRectangle box = *gegl_buffer_get_extent(buffer.get());
  std::vector<Sample> samples(static_cast<size_t>(box.width) * box.height *
                              babl_format_get_bytes_per_pixel(format) / sizeof(Sample));
  gegl_buffer_get(buffer.get(), &box, 1, format, samples.data(), GEGL_AUTO_ROWSTRIDE,
                  GEGL_ABYSS_NONE);
  return samples;
}

inline Floats clipped(Floats samples) {
  for (float& sample : samples) sample = std::clamp(sample, 0.0F, 1.0F);
  return samples;
}

// Infinite if either holds a NaN.
inline float largest_difference(const Floats& a, const Floats& b) {
  float largest = a.size() == b.size() ? 0 : INFINITY;
  for (size_t at = 0; at < std::min(a.size(), b.size()); ++at) {
    const float difference = std::abs(a[at] - b[at]);
    largest = std::isnan(difference) ? INFINITY : std::max(largest, difference);
  }
  return largest;
}

class Graph {
 public:
  explicit Graph(Buffer input, const char* model = kDefaultModel) : input_(std::move(input)) {
    source = add("gegl:buffer-source", "buffer", input_.get());
    filter = add(kOperationName, "model", model);
    gegl_node_link(source, filter);
  }

  template <typename... Properties>
  GeglNode* add(const char* operation, Properties... properties) {
    return gegl_node_new_child(graph_.get(), "operation", operation, properties..., nullptr);
  }

  template <typename Value>
  Graph& set(const char* property, Value value) {
    gegl_node_set(filter, property, value, nullptr);
    return *this;
  }

  std::string text(const char* property) const {
    g_autofree char* value = nullptr;
    gegl_node_get(filter, property, &value, nullptr);
    return value;
  }

  Buffer render(int chunk = 1 << 20, const Babl* format = rgba()) const {
    const GeglRectangle box = gegl_node_get_bounding_box(filter);
    Buffer output(gegl_buffer_new(&box, format), g_object_unref);
    for (int y = box.y; y < box.y + box.height; y += chunk) {
      for (int x = box.x; x < box.x + box.width; x += chunk) {
        GeglRectangle part = {x, y, chunk, chunk};
        gegl_rectangle_intersect(&part, &part, &box);
        gegl_node_blit_buffer(filter, output.get(), &part, 0, GEGL_ABYSS_NONE);
      }
    }
    return output;
  }

  Floats pixels(int chunk = 1 << 20) const { return samples_of(render(chunk)); }

  GeglNode* source = nullptr;
  GeglNode* filter = nullptr;

 private:
  Buffer input_;
  std::shared_ptr<GeglNode> graph_{gegl_node_new(), g_object_unref};
};

}  // namespace quatlight
