#include "plugin/common/model_store.h"

#include "core/model/model_file.h"
#include "tests/core/model/small_models.h"
#include "tests/plugin/common/scratch_folder.h"

namespace quatlight {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

class ModelStoreTest : public InScratchFolder {
 protected:
  // GLib reads the variable only once.
  static void SetUpTestSuite() {
    g_autofree char* home = g_dir_make_tmp("quatlight-data-XXXXXX", nullptr);
    g_setenv("XDG_DATA_HOME", home, TRUE);
    data_home = home;
    ASSERT_EQ(user_model_folder(), data_home / "quatlight/models");
  }
  ~ModelStoreTest() override { fs::remove_all(data_home); }

  static std::vector<std::string> listed() {
    std::vector<std::string> names;
    for (const ModelEntry& entry : list_models()) names.push_back(entry.name);
    return names;
  }

  static inline fs::path data_home;
};

TEST_F(ModelStoreTest, ASavedModelIsListedAndLoadsAtOnce) {
  EXPECT_THAT(listed(), ElementsAre("photo", "paper"));
  const std::string name = "<b>\"Ночь\" & {0} 100%s v1.2";
  save_user_model(small_photo_model(), name, Overwrite::no);
  EXPECT_THAT(listed(), ElementsAre("photo", "paper", name));
  const StoredModel stored = load_model(name);
  EXPECT_EQ(stored.model, small_photo_model());
  EXPECT_EQ(stored.bytes, read_text(user_model_path(name)));
  EXPECT_FALSE(stored.built_in);
  EXPECT_EQ(load_model(user_model_path(name)).model, stored.model);
}

TEST_F(ModelStoreTest, ReplacesAModelOnlyWhenAsked) {
  save_user_model(small_photo_model(), "mine", Overwrite::no);
  EXPECT_THROW(save_user_model(small_paper_model(), "mine", Overwrite::no), AlreadyExists);
  EXPECT_EQ(load_model("mine").model, small_photo_model());
  save_user_model(small_paper_model(), "mine", Overwrite::yes);
  EXPECT_EQ(load_model("mine").model, small_paper_model());
}

TEST_F(ModelStoreTest, RefusesNamesThatWouldEscapeOrHide) {
  for (const std::string name : {"", "photo", "../up", "a/b", "a\\b", ".hidden", "a\nb", "\xff"}) {
    EXPECT_THROW(user_model_path(name), Error) << name;
  }
  EXPECT_THAT([] { user_model_path(std::string(300, 'x')); }, fails_with("too long"));
}

TEST_F(ModelStoreTest, NoFileShadowsABuiltInModel) {
  write_text("paper");
  write_text(user_model_folder() / "paper.qlm");
  EXPECT_TRUE(load_model("paper").built_in);
  EXPECT_THAT(listed(), ElementsAre("photo", "paper"));
}

TEST_F(ModelStoreTest, NamesWhatItCannotLoad) {
  write_text("cut.qlm", serialise_model(small_paper_model()).substr(0, 100));
  write_text("huge.qlm");
  fs::resize_file("huge.qlm", uintmax_t{1} << 34);
  fs::create_directory("folder.qlm");
  for (const char* name : {"cut.qlm", "huge.qlm", "folder.qlm", "missing"}) {
    EXPECT_THAT([&] { load_model(name); }, fails_with(name));
  }
}

}  // namespace
}  // namespace quatlight
