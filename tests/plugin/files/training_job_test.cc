#include "plugin/files/training_job.h"

#include <thread>

#include "plugin/files/load.h"
#include "plugin/files/pairing.h"
#include "tests/plugin/common/scratch_folder.h"
#include "tests/plugin/files/photo_files.h"

namespace quatlight {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;
using TrainingJobTest = InScratchFolder;

TEST_F(TrainingJobTest, PairsByNameWhateverTheExtensionCaseOrAccents) {
  for (const char* name :
       {"dark/IMG_1.JPG", "good/img_1.tif", "dark/CAFE\u0301.png", "good/caf\u00e9.jpg",
        "dark/alone.jpg", "dark/twice.jpg", "good/twice.png", "good/twice.tif", "dark/._IMG_1.JPG",
        "dark/IMG_1.xmp"}) {
    write_text(name);
  }
  const Pairing pairing = pair_photos("dark", "good");
  EXPECT_THAT(pairing.pairs, ElementsAre(FieldsAre("dark/CAFE\u0301.png", "good/caf\u00e9.jpg"),
                                         FieldsAre("dark/IMG_1.JPG", "good/img_1.tif")));
  EXPECT_THAT(pairing.left_out,
              UnorderedElementsAre(AllOf(HasSubstr("alone.jpg"), HasSubstr("no partner")),
                                   AllOf(HasSubstr("twice.jpg"), HasSubstr("unclear")),
                                   HasSubstr("twice.png"), HasSubstr("twice.tif")));
  EXPECT_THAT([] { pair_photos("dark", "./dark"); }, fails_with("different folders"));
}

TEST_F(TrainingJobTest, CancelsWhileReadingAndWhileTraining) {
  write_photo("dark/a.png", {160, 128}, 40);
  write_photo("good/a.png", {160, 128}, 200);
  for (const char* phase : {"Reading", "Training"}) {
    TrainingObserver observer;
    observer.left_out = [](const std::string& reason) { ADD_FAILURE() << reason; };
    observer.keep_going = [&](const TrainingProgress& progress) {
      return !progress.text.starts_with(phase);
    };
    EXPECT_THROW(train_model(PairFolders{"dark", "good"}, "paper", {}, observer), Cancelled);
  }
}

TEST_F(TrainingJobTest, ReadsLayersOnlyOnItsOwnThread) {
  write_photo("dark.png", {160, 128}, 40);
  write_photo("good.png", {160, 128}, 200);
  const auto layer = [caller = std::this_thread::get_id()](const char* path) {
    PixelSource source = load_photo(path);
    source.read = [caller, read = source.read](const Pixels& into) {
      EXPECT_EQ(std::this_thread::get_id(), caller);
      read(into);
    };
    return source;
  };
  bool trained = false;
  TrainingObserver observer;
  observer.keep_going = [&](const TrainingProgress& progress) {
    trained = progress.text.starts_with("Training");
    return !trained;
  };
  const LayerPair right = {"Edit", layer("dark.png"), layer("good.png")};
  EXPECT_THROW(train_model(right, "paper", {}, observer), Cancelled);
  EXPECT_TRUE(trained);
  const LayerPair swapped = {"Edit", right.good, right.dark};
  EXPECT_THAT([&] { train_model(swapped, "paper", {}); },
              fails_with("Edit: the two photos are swapped"));
}

TEST(DescribeResult, SaysWhenTrainingDidNotHelp) {
  RetrainResult result = {{}, {30, 0.9}, {30, 0.9}, false, {}};
  EXPECT_THAT(describe_result(result), HasSubstr("no better"));
  result = {{}, {20, 0.8}, {33.33, 0.95}, true, {}};
  EXPECT_THAT(describe_result(result), HasSubstr("33.3 dB and SSIM 0.950, up from 20.0 dB"));
}

}  // namespace
}  // namespace quatlight
