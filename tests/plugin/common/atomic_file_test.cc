#include "plugin/common/atomic_file.h"

#include "tests/plugin/common/scratch_folder.h"

namespace quatlight {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;
using AtomicFileTest = InScratchFolder;

TEST_F(AtomicFileTest, AppearsOnlyWhenCommitted) {
  AtomicFile file("result", Overwrite::no);
  file.write("whole");
  EXPECT_FALSE(fs::exists("result"));
  file.commit();
  EXPECT_THAT(names_in("."), ElementsAre("result"));
  EXPECT_EQ(read_text("result"), "whole");
}

TEST_F(AtomicFileTest, AnAbandonedOneLeavesNothing) {
  AtomicFile("result", Overwrite::no).write("half");
  EXPECT_THAT(names_in("."), IsEmpty());
}

TEST_F(AtomicFileTest, SparesAFileThatAppearedMeanwhile) {
  AtomicFile file("result", Overwrite::no);
  write_text("result", "theirs");
  EXPECT_THROW(file.commit(), AlreadyExists);
  EXPECT_EQ(read_text("result"), "theirs");
}

TEST_F(AtomicFileTest, ClearsAwayWhatAKilledRunLeft) {
  const fs::path draft = AtomicFile("result", Overwrite::no).draft_path();
  write_text(draft, "a much longer half");
  AtomicFile file("result", Overwrite::no);
  file.write("whole");
  file.commit();
  EXPECT_THAT(names_in("."), ElementsAre("result"));
  EXPECT_EQ(read_text("result"), "whole");
}

TEST_F(AtomicFileTest, TwoWritersNeverShareADraft) {
  AtomicFile first("result", Overwrite::yes);
  first.write("first");
  EXPECT_THAT([] { AtomicFile("result", Overwrite::yes); }, fails_with("another run"));
  first.commit();
  EXPECT_EQ(read_text("result"), "first");
}

TEST_F(AtomicFileTest, APrivateFileStaysPrivateWhenReplaced) {
  constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
  write_text("result");
  fs::permissions("result", kPrivate);
  AtomicFile("result", Overwrite::yes).commit();
  EXPECT_EQ(fs::status("result").permissions(), kPrivate);
}

TEST_F(AtomicFileTest, TakesTheLongestName) {
  const std::string name(255, 'x');
  AtomicFile(name, Overwrite::no).commit();
  EXPECT_THAT(names_in("."), ElementsAre(name));
}

}  // namespace
}  // namespace quatlight
