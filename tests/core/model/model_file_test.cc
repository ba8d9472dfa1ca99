#include "core/model/model_file.h"

#include <gmock/gmock.h>

#include <cstring>

#include "core/base/error.h"
#include "core/model/built_in.h"
#include "core/model/check_model.h"
#include "core/model/tone_network.h"
#include "tests/core/model/small_models.h"

namespace quatlight {
namespace {

auto refuses(const char* cause) { return testing::ThrowsMessage<Error>(testing::HasSubstr(cause)); }

// A valid file with one change to its header.
auto parsing_with(const std::string& old_text, const std::string& new_text) {
  std::string bytes = serialise_model(small_photo_model());
  bytes.replace(bytes.find(old_text), old_text.size(), new_text);
  uint64_t length = 0;
  std::memcpy(&length, bytes.data(), sizeof length);
  length += new_text.size() - old_text.size();
  std::memcpy(bytes.data(), &length, sizeof length);
  return [bytes] { parse_model(bytes); };
}

auto saving_after(const std::function<void(Model&)>& change) {
  Model model = small_photo_model();
  change(model);
  return [model] { serialise_model(model); };
}

TEST(ModelFile, KeepsEverything) {
  for (Model model : {small_paper_model(), small_photo_model()}) {
    model.provenance = {{"data", "\"夜\" & <b>\n"}, {"version", "7"}};
    EXPECT_EQ(parse_model(serialise_model(model)), model);
  }
}

TEST(ModelFile, SavesProvenanceThatIsNotUtf8) {
  Model model = small_paper_model();
  model.provenance["data"] = "caf\xe9";
  EXPECT_EQ(parse_model(serialise_model(model)).provenance["data"], "caf\uFFFD");
}

TEST(ModelFile, RefusesEveryTruncation) {
  const std::string bytes = serialise_model(small_paper_model());
  for (size_t length = 9; length < bytes.size(); length += 7) {
    EXPECT_THAT([&] { parse_model(bytes.substr(0, length)); }, refuses("cut short"));
  }
}

TEST(ModelFile, RefusesOtherFiles) {
  EXPECT_THAT([] { parse_model(""); }, refuses("empty"));
  EXPECT_THAT([] { parse_model("\x89PNG\r\n\x1a\n and so on"); }, refuses("not a Quatlight model"));
  EXPECT_THAT(parsing_with("quatlight", "pt"), refuses("not a Quatlight model"));
  EXPECT_THAT([] { parse_model(std::string(kLargestModelFile + 1, '{')); }, refuses("at most"));
}

TEST(ModelFile, NoticesAChangedWeight) {
  std::string bytes = serialise_model(small_paper_model());
  bytes[bytes.size() - 4] ^= 1;
  EXPECT_THAT([&] { parse_model(bytes); }, refuses("checksum"));
}

TEST(ModelFile, RefusesFalseHeaders) {
  EXPECT_THAT(parsing_with(R"("version":"1")", R"("version":"2")"), refuses("newer Quatlight"));
  EXPECT_THAT(parsing_with(R"("version":"1")", R"("version":"1x")"), refuses("no valid version"));
  EXPECT_THAT(parsing_with(R"(maps\":2)", R"(maps\":2000000000)"), refuses("256 channels"));
  EXPECT_THAT(parsing_with(R"(maps\":2)", R"(maps\":4294967298)"), refuses("out of range"));
  EXPECT_THAT(parsing_with(R"(maps\":2)", R"(maps\":3)"), refuses("do not fit"));
  EXPECT_THAT(parsing_with(R"(from\":0)", R"(from\":9)"), refuses("earlier layer"));
  EXPECT_THAT(parsing_with("tanh", "gelu"), refuses("unknown kind"));
  EXPECT_THAT(parsing_with("F32", "F16"), refuses("do not fit"));
  EXPECT_THAT(parsing_with("\"F32\"", std::string(9000, '[')), refuses("nested"));
  EXPECT_THAT(parsing_with("network.rgb", "network.xyz"), refuses("cannot be read"));
}

TEST(CheckModel, RefusesBadWeights) {
  EXPECT_THAT(saving_after([](Model& m) { m.stages->noise.parameters[5] = NAN; }), refuses("NaN"));
  EXPECT_THAT(saving_after([](Model& m) { m.rgb.parameters[0] = 1e30F; }), refuses("too large"));
  EXPECT_THAT(saving_after([](Model& m) { std::fill_n(m.rgb.parameters.begin(), 4, 0); }),
              refuses("zero"));
  EXPECT_THAT(saving_after([](Model& m) { std::fill_n(m.hsv.parameters.begin(), 4, 1); }),
              refuses("null cone"));
}

TEST(CheckModel, RefusesNetworksInTheWrongRole) {
  EXPECT_THAT(saving_after([](Model& m) { m.rgb = m.hsv; }), refuses("wrong kind"));
  EXPECT_THAT(saving_after([](Model& m) { m.stages.reset(); }), refuses("wrong inputs"));
  EXPECT_THAT(saving_after([](Model& m) { m.rgb.layers[1].links[0].kernel = 3; }), refuses("1x1"));
  EXPECT_THAT(saving_after([](Model& m) { m.stages->light.layers.resize(1); }),
              refuses("light network"));
  EXPECT_THAT(saving_after([](Model& m) {
                m.stages->noise.layers.back().links.push_back({0, LinkKind::mean, 1});
              }),
              refuses("mean"));
}

TEST(CheckModel, RefusesNetworksThatWouldTakeTooLong) {
  EXPECT_THAT(saving_after([](Model& m) {
                m.rgb = tone_network(Product::sandwich, {85, 2, true});
              }),
              refuses("multiply-adds"));
}

TEST(BuiltIn, ModelsParseAndOtherNamesFail) {
  for (const char* name : kBuiltInModels) {
    EXPECT_EQ(serialise_model(built_in_model(name)), built_in_bytes(name));
  }
  EXPECT_EQ(built_in_model("paper").rgb.parameter_count(), 390);
  EXPECT_THAT([] { built_in_model("other"); }, refuses("other"));
}

}  // namespace
}  // namespace quatlight
