#include <gegl-plugin.h>
#include <gmock/gmock.h>

#include <atomic>
#include <filesystem>
#include <thread>

#include "plugin/common/model_store.h"
#include "tests/core/model/small_models.h"
#include "tests/plugin/gegl/graph.h"

namespace quatlight {
namespace {

using testing::HasSubstr;

class OperationState : public GeglTest {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder_); }

  std::string saved(const Model& model, const char* name = "my model.qlm") const {
    save_model(model, folder_ / name, Overwrite::yes);
    return folder_ / name;
  }

  const Buffer input = buffer_of(dark_scene(), babl_format("R'G'B' u8"));

 private:
  static std::filesystem::path new_folder() {
    g_autofree char* path = g_dir_make_tmp("quatlight-XXXXXX", nullptr);
    return path;
  }

  std::filesystem::path folder_ = new_folder();
};

bool needs_whole_input(const Graph& graph) {
  const GeglRectangle corner = {0, 0, 8, 8};
  const GeglRectangle needed = gegl_operation_get_required_for_output(
      gegl_node_get_gegl_operation(graph.filter), "input", &corner);
  return gegl_rectangle_equal(&needed, &kBox) != 0;
}

TEST_F(OperationState, TheSurveyOutlastsSlidersAndModels) {
  Graph graph(input);
  gegl_node_get_bounding_box(graph.filter);
  EXPECT_TRUE(needs_whole_input(graph));
  const Floats first = graph.pixels();
  EXPECT_FALSE(needs_whole_input(graph.set("strength", 0.5)));
  EXPECT_NE(graph.pixels(), first);
  EXPECT_FALSE(needs_whole_input(graph.set("model", "paper").set("strength", 1.0)));
  EXPECT_FALSE(needs_whole_input(graph.set("model", "photo")));
  EXPECT_EQ(graph.pixels(), first);
}

TEST_F(OperationState, ABlockRenderedAheadGoesWithItsSettings) {
  Graph graph(input);
  const Floats first = graph.pixels(32);
  EXPECT_EQ(graph.set("strength", 0.5).pixels(32), Graph(input).set("strength", 0.5).pixels());
  EXPECT_EQ(graph.set("strength", 1.0).pixels(32), first);
}

TEST_F(OperationState, ChangedPixelsAreSurveyedAgain) {
  Graph graph(input);
  graph.pixels(32);
  const GeglRectangle part = {0, 0, 200, 100};
  const Floats lamp(size_t{4} * part.width * part.height, 1);
  gegl_buffer_set(input.get(), &part, 0, rgba(), lamp.data(), GEGL_AUTO_ROWSTRIDE);
  EXPECT_EQ(graph.pixels(), Graph(input).pixels());

  const Buffer other = buffer_of(dark_scene(kBox, 2), babl_format("R'G'B' u8"));
  gegl_node_set(graph.source, "buffer", other.get(), nullptr);
  EXPECT_EQ(graph.pixels(), Graph(other).pixels());

  gegl_node_link(graph.add("gegl:buffer-source", "buffer", input.get()), graph.filter);
  EXPECT_EQ(graph.pixels(), Graph(input).pixels());
}

TEST_F(OperationState, TheCopyOutlivesTheFileInEitherOrder) {
  const std::string path = saved(small_photo_model());
  Graph original(input, path.c_str());
  saved(small_paper_model());
  const std::string copy = original.text("model-copy");
  const Floats expected = original.pixels();
  EXPECT_NE(Graph(input, path.c_str()).pixels(), expected);
  EXPECT_EQ(Graph(input, path.c_str()).set("model-copy", copy.c_str()).pixels(), expected);

  std::filesystem::remove(path);
  Graph loaded(input);
  EXPECT_EQ(loaded.set("model-copy", copy.c_str()).set("model", path.c_str()).pixels(), expected);
  EXPECT_EQ(loaded.text("model-copy"), copy);
  EXPECT_EQ(original.set("model-copy", "").pixels(), expected);
}

TEST_F(OperationState, TheCopyFollowsTheName) {
  const std::string first = saved(small_photo_model());
  const std::string second = saved(small_paper_model(), "second.qlm");
  const std::string copy = Graph(input, first.c_str()).text("model-copy");
  Graph graph(input, first.c_str());
  graph.set("model-copy", copy.c_str());
  std::filesystem::remove(first);

  EXPECT_EQ(graph.set("model", second.c_str()).pixels(), Graph(input, second.c_str()).pixels());
  EXPECT_THAT(graph.text("model-copy"), testing::EndsWith(" " + second));
  EXPECT_EQ(graph.set("model", "paper").text("model-copy"), "");
  EXPECT_EQ(graph.set("model", first.c_str()).text("model-copy"), copy);
}

TEST_F(OperationState, AnUnusableModelIsReportedAndChangesNothing) {
  const std::string path = saved(small_paper_model());
  g_file_set_contents(path.c_str(), "private notes", -1, nullptr);
  for (const std::string& name : {path, std::string("no such model")}) {
    Graph graph(input, name.c_str());
    EXPECT_THAT(graph.text("error"), HasSubstr(name));
    EXPECT_EQ(graph.text("model-copy"), "") << "no other file may end up in an XCF";
    EXPECT_EQ(graph.pixels(), samples_of(input));
    EXPECT_EQ(graph.set("model", "paper").text("error"), "");
  }

  Graph graph(input, "mine");
  graph.set("model-copy", "AAAA mine");
  EXPECT_THAT(graph.text("error"), HasSubstr("the copy of 'mine'"));
  EXPECT_EQ(graph.text("model-copy"), "AAAA mine");
  EXPECT_EQ(graph.pixels(), samples_of(input));
}

TEST_F(OperationState, ItReportsWhatTheModelCanDo) {
  const auto state_of = [&](const char* model) {
    int state = -1;
    gegl_node_get(Graph(input, model).filter, "model-state", &state, nullptr);
    const GParamSpec* spec = gegl_operation_find_property(kOperationName, "model-state");
    return g_enum_get_value(G_PARAM_SPEC_ENUM(spec)->enum_class, state)->value_nick;
  };
  EXPECT_STREQ(state_of("photo"), "denoises");
  EXPECT_STREQ(state_of("paper"), "brightens-only");
  EXPECT_STREQ(state_of("no such model"), "unusable");
}

// GEGL's graph is for one thread at a time, so the other thread calls the operation's own setter.
TEST_F(OperationState, PropertiesMayChangeDuringARender) {
  const std::string path = saved(small_photo_model());
  Graph graph(input);
  GObject* operation = G_OBJECT(gegl_node_get_gegl_operation(graph.filter));
  const auto set = [&]<typename T>(const char* name, T value, GType type, auto assign) {
    GParamSpec* spec = g_object_class_find_property(G_OBJECT_GET_CLASS(operation), name);
    g_auto(GValue) boxed = G_VALUE_INIT;
    assign(g_value_init(&boxed, type), value);
    G_OBJECT_GET_CLASS(operation)->set_property(operation, spec->param_id, &boxed, spec);
  };
  g_object_freeze_notify(operation);
  std::atomic<int> changes = 0;
  std::jthread editor([&](const std::stop_token& stop) {
    const std::array models = {"paper", path.c_str(), "photo"};
    for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::microseconds(200))) {
      const int turn = changes++;
      set("model", models.at(turn % 3), G_TYPE_STRING, g_value_set_string);
      set("strength", turn % 5 * 0.5, G_TYPE_DOUBLE, g_value_set_double);
    }
  });
  while (changes < 100) {
    const Floats pixels = graph.pixels(64);
    EXPECT_EQ(largest_difference(pixels, pixels), 0);
  }
  editor = {};
  g_object_thaw_notify(operation);
  EXPECT_EQ(graph.set("model", "photo").set("strength", 1.0).pixels(), Graph(input).pixels());
}

TEST_F(OperationState, TwoFiltersRenderAtOnce) {
  const Buffer other = buffer_of(dark_scene(kBox, 2), rgba());
  const Floats first = Graph(input).pixels();
  const Floats second = Graph(other).set("strength", 1.5).pixels();
  const Graph one(input);
  Graph two(other);
  two.set("strength", 1.5);
  const std::jthread beside([&] {
    for (const int chunk : {1000, 64, 128}) EXPECT_EQ(two.pixels(chunk), second);
  });
  for (const int chunk : {64, 1000, 128}) EXPECT_EQ(one.pixels(chunk), first);
}

TEST_F(OperationState, TwoFiltersStack) {
  Graph graph(input);
  gegl_node_link_many(graph.source, graph.add(kOperationName, "strength", 0.4), graph.filter,
                      nullptr);
  const Buffer halfway = Graph(input).set("strength", 0.4).render(1000, babl_format("R'G'B' u8"));
  EXPECT_EQ(graph.pixels(90), Graph(halfway).pixels());
}

}  // namespace
}  // namespace quatlight
