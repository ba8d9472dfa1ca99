// Users keep their models for years. If this fails, the change needs a new format version.
#include <gmock/gmock.h>

#include <fstream>
#include <iterator>

#include "core/inference/enhancer.h"
#include "core/model/model_file.h"

namespace quatlight {
namespace {

// One pixel's R, G and B in each of the modes rgb and hsv.
std::vector<float> rendered_by(const std::string& name) {
  std::ifstream file(FIXTURES "/" + name, std::ios::binary);
  const Model model = parse_model(std::string(std::istreambuf_iterator<char>(file), {}));
  Image picture({40, 30});
  for (size_t at = 0; at < picture.samples.size(); ++at) {
    const size_t level = 10 + at % 40 + at * at % 7 + at / 200;
    picture.samples[at] = static_cast<float>(level) / 255;
  }
  std::vector<float> samples;
  for (const Mode mode : {Mode::rgb, Mode::hsv}) {
    const Image result = enhance(model, {.mode = mode}, picture);
    for (int channel = 0; channel < 3; ++channel) samples.push_back(result.at(channel, 21, 14));
  }
  return samples;
}

auto near(const std::vector<float>& samples) {
  return testing::Pointwise(testing::FloatNear(1e-3F), samples);
}

TEST(Version1, PaperFamilyRendersAsItDid) {
  EXPECT_THAT(rendered_by("version1-paper.qlm"),
              near({0.3490F, 0.4727F, 0.5321F, 0.5869F, 0.8553F, 0.6408F}));
}

TEST(Version1, PhotoFamilyRendersAsItDid) {
  EXPECT_THAT(rendered_by("version1-photo.qlm"),
              near({0.4720F, 0.5315F, 0.5557F, 0.5013F, 0.6122F, 0.6038F}));
}

}  // namespace
}  // namespace quatlight
