#include "core/training/retrain.h"

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "core/metrics/metrics.h"
#include "core/model/built_in.h"
#include "core/model/model_file.h"
#include "core/training/lessons.h"
#include "core/training/tone_jacobian.h"
#include "tests/core/model/small_models.h"
#include "tests/core/training/scenes.h"

namespace quatlight {
namespace {

constexpr RetrainSettings kBrief{.tone_rounds = 5};

Image brightened(const Image& dark) { return enhance(built_in_model("paper"), {}, dark); }

bool carry_on(const RetrainProgress&) { return true; }

Image dark_scene(uint64_t seed) { return darkened_as_in_paper(card_scene({96, 64}, seed)); }

std::vector<Example> pairs(int count, const std::function<Image(const Image&)>& edit) {
  std::vector<Example> examples;
  for (int index = 0; index < count; ++index) {
    const Image dark = dark_scene(index);
    const Image good = edit(dark);
    examples.push_back(
        example_from_pair(std::to_string(index), source_of(dark), source_of(good), count));
  }
  return examples;
}

TEST(Retrain, OnePairTeachesAGradeInEveryMode) {
  const Model& start = built_in_model("photo");
  const auto edit = [&](const Image& dark) { return graded(enhance(start, {}, dark)); };
  RetrainProgress last;
  const RetrainResult result =
      retrain(start, pairs(1, edit), kBrief, [&](const RetrainProgress& now) {
        EXPECT_GE(now.fraction, last.fraction);
        last = now;
        return true;
      });
  EXPECT_TRUE(result.improved);
  EXPECT_EQ(last.fraction, 1);
  EXPECT_LT(last.errors.back(), last.errors.front() / 3);
  const HeldOutPicture& shown = result.pictures.at(0);
  EXPECT_GT(psnr(shown.after, shown.good), psnr(shown.before, shown.good) + 6);

  const Model saved = parse_model(serialise_model(result.model));
  EXPECT_EQ(saved.stages, start.stages);
  const Image other = dark_scene(99);
  for (const Mode mode : {Mode::rgb, Mode::hsv}) {
    EXPECT_GT(psnr(enhance(saved, {.mode = mode}, other), edit(other)),
              psnr(enhance(start, {.mode = mode}, other), edit(other)) + 3);
  }
}

TEST(Retrain, SaysSoWhenThereWasNothingToLearn) {
  const Model start = small_photo_model();
  const auto examples = pairs(2, [&](const Image& dark) { return enhance(start, {}, dark); });
  EXPECT_FALSE(retrain(start, examples, kBrief, carry_on).improved);
}

TEST(Retrain, TheThoroughWayTunesTheStagesToo) {
  const Model start = small_photo_model();
  std::vector<Example> examples;
  for (int index = 0; index < 2; ++index) {
    Image good = card_scene({96, 96}, index);
    const Image dark = darkened_as_in_paper(good);
    for (float& sample : good.samples) sample = std::sqrt(sample);  // a taste for high key
    examples.push_back(
        example_from_pair(std::to_string(index), source_of(dark), source_of(good), 2));
  }
  const RetrainResult result =
      retrain(start, examples, {.method = RetrainMethod::thorough, .tone_rounds = 2}, carry_on);
  EXPECT_TRUE(result.improved);
  EXPECT_NE(result.model.stages->light, start.stages->light);
  EXPECT_NE(result.model.stages->noise, start.stages->noise);
}

TEST(Retrain, StopsAtTheFirstRequest) {
  int calls = 0;
  EXPECT_THROW(retrain(small_paper_model(), pairs(2, brightened), {},
                       [&](const RetrainProgress&) { return ++calls < 6; }),
               Cancelled);
  EXPECT_EQ(calls, 6);
}

TEST(Retrain, NeedsExamples) {
  EXPECT_THROW(retrain(small_paper_model(), {}, {}, carry_on), Error);
}

TEST(Lessons, NoPhotoIsBothLearntAndHeldOut) {
  std::vector<Example> examples = pairs(12, brightened);
  for (size_t index = 0; index < examples.size(); ++index)
    examples[index].name = std::to_string(index / 2);
  const Lessons lessons = divide_examples(examples);
  EXPECT_EQ(lessons.held_out.size(), 2);
  EXPECT_EQ(lessons.training.size(), 10);
  for (const Lesson& learnt : lessons.training)
    EXPECT_NE(learnt.example->name, lessons.held_out[0].example->name);
}

// The Kalman filter has its own forward pass, which must be the one that renders.
TEST(Lessons, ToneSamplesHaveTheErrorThatRenderingHas) {
  // Mid-tones in and out, since rendering clips.
  Image dark = dark_scene(1);
  for (float& sample : dark.samples) sample += 0.2F;
  for (Model model : {small_paper_model(), small_photo_model()}) {
    model = with_random_weights(model, 0.05F);
    if (!model.stages) {
      std::fill_n(model.rgb.parameters.end() - 3, 3, 0.5F);
      model.hsv.parameters.end()[-3] = 0.5F;
    }
    for (const Mode mode : {Mode::rgb, Mode::hsv}) {
      const Survey survey = survey_photo(source_of(dark));
      const ToneInput input =
          Enhancer(model, {}, survey).tone_input(source_of(dark), Rect::of(dark.size()));
      Random random(1);
      ToneSamples samples;
      samples.draw(input, enhance(model, {.mode = mode}, dark), model.stages.has_value(), 200,
                   random);
      EXPECT_LT(mode == Mode::rgb ? ToneJacobian(model.rgb).mean_squared_error(samples.rgb)
                                  : ToneJacobian(model.hsv).mean_squared_error(samples.hsv),
                1e-7);
    }
  }
}

}  // namespace
}  // namespace quatlight
