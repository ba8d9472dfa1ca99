#include "plugin/files/batch.h"

#include <map>
#include <thread>

#include "core/inference/enhancer.h"
#include "core/metrics/metrics.h"
#include "plugin/files/batch_plan.h"
#include "plugin/files/load.h"
#include "tests/core/model/small_models.h"
#include "tests/plugin/common/scratch_folder.h"
#include "tests/plugin/files/photo_files.h"

namespace quatlight {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

class BatchTest : public InScratchFolder {
 protected:
  BatchTest() { settings.model = small_photo_model(); }

  std::map<std::string, std::string> planned(const std::vector<fs::path>& inputs) const {
    std::map<std::string, std::string> outputs;
    for (const FileJob& job : plan_folder(inputs, "out", settings).jobs) {
      outputs[job.input] = job.output;
    }
    return outputs;
  }

  BatchSettings settings;
};

TEST_F(BatchTest, BandsInEveryOrientationEqualTheWholeUprightPicture) {
  for (int orientation = 1; orientation <= 8; ++orientation) {
    write_photo("in.tif", {21, 1100}, 50, orientation);
    const Image expected =
        rounded_to_8_bits(enhance(settings.model, settings.options, load_image("in.tif")));
    settings.overwrite = Overwrite::yes;
    for (const char* output : {"tagged.tif", "upright.png"}) {
      ASSERT_TRUE(enhance_into_file("in.tif", output, settings).succeeded());
      EXPECT_LT(mean_squared_error(load_image(output), expected), 0.01) << orientation << output;
    }
  }
}

TEST_F(BatchTest, TwoInputsNeverShareAnOutput) {
  for (const char* name :
       {"in/a.jpg", "in/a.png", "in/A.tif", "in/b.png", "more/a.jpg", "more/a-2.jpg"}) {
    write_text(name);
  }
  settings.format = "jpeg";
  EXPECT_THAT(planned({"in", "more", "in/../in/b.png"}),
              ElementsAre(Pair("in/A.tif", "out/A.tif.jpg"), Pair("in/a.jpg", "out/a.jpg"),
                          Pair("in/a.png", "out/a.png.jpg"), Pair("in/b.png", "out/b.jpg"),
                          Pair("more/a-2.jpg", "out/a-2.jpg"), Pair("more/a.jpg", "out/a-3.jpg")));
}

TEST_F(BatchTest, RecursionSkipsItsOwnResultsAndLinkedFolders) {
  for (const char* name : {"a.jpg", "trip/b.jpg", "out/old.jpg", ".cache/c.jpg"}) write_text(name);
  fs::create_directory_symlink("..", "trip/loop");
  settings.recursive = true;
  EXPECT_THAT(planned({"."}),
              ElementsAre(Pair("./a.jpg", "out/a.jpg"), Pair("./trip/b.jpg", "out/trip/b.jpg")));
}

TEST_F(BatchTest, OneInputsResultNeverReplacesAnotherInput) {
  write_photo("in/a.png");
  write_photo("out/a.png");
  settings.overwrite = Overwrite::yes;
  const std::string before = read_text("out/a.png");
  const BatchSummary summary = enhance_into_folder({"in/a.png", "out/a.png"}, "out", settings);
  EXPECT_THAT(summary.failures, ElementsAre(HasSubstr("would replace the input out/a.png")));
  EXPECT_EQ(read_text("out/a.png"), before);
}

TEST_F(BatchTest, ReportsEachFileOnTheCallingThread) {
  for (const char* name : {"in/a.jpg", "in/b.png", "in/c.webp", "out/c.webp"}) write_photo(name);
  write_text("in/bad.jpg");
  write_text("in/notes.txt");
  std::map<std::string, Outcome> outcomes;
  BatchProgress last;
  const std::thread::id caller = std::this_thread::get_id();
  const BatchObserver observer = {[&](const FileReport& report) {
                                    EXPECT_EQ(std::this_thread::get_id(), caller);
                                    outcomes[report.input.filename()] = report.outcome;
                                  },
                                  [&](const BatchProgress& progress) {
                                    EXPECT_EQ(std::this_thread::get_id(), caller);
                                    last = progress;
                                    return true;
                                  }};
  EXPECT_EQ(enhance_into_folder({"in"}, "out", settings, observer).text(),
            "2 written, 1 skipped, 1 failed, 1 ignored");
  using enum Outcome;
  EXPECT_THAT(outcomes,
              ElementsAre(Pair("a.jpg", written), Pair("b.png", written), Pair("bad.jpg", failed),
                          Pair("c.webp", skipped), Pair("notes.txt", ignored)));
  EXPECT_EQ(last.text(), "5 of 5");
  EXPECT_EQ(last.fraction, 1);
}

TEST_F(BatchTest, CancellingLeavesOnlyWholeResults) {
  constexpr int kFiles = 1000;
  write_photo("in/0.png", {600, 600});
  for (int index = 1; index < kFiles; ++index) {
    fs::create_hard_link("in/0.png", "in/" + std::to_string(index) + ".png");
  }
  BatchObserver observer;
  observer.keep_going = [](const BatchProgress& progress) { return progress.done == 0; };
  const BatchSummary summary = enhance_into_folder({"in"}, "out", settings, observer);
  EXPECT_TRUE(summary.cancelled);
  EXPECT_FALSE(summary.succeeded());
  EXPECT_THAT(summary.failures, IsEmpty());
  EXPECT_EQ(std::ssize(names_in("out")), summary.written);
  for (const fs::path& result : photos_in("out")) EXPECT_EQ(load_image(result).height, 600);
}

TEST(BatchProgressText, GivesTheTimeLeftInFittingUnits) {
  EXPECT_EQ((BatchProgress{3, 200, 0, 41.2}.text()), "3 of 200, about 42 s left");
  EXPECT_EQ((BatchProgress{3, 200, 0, 185}.text()), "3 of 200, about 3 min left");
}

}  // namespace
}  // namespace quatlight
