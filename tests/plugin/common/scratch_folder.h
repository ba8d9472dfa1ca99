// A fixture that runs each test in an empty folder of its own.
#pragma once

#include <glib.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <string>

#include "core/base/error.h"

namespace quatlight {

class InScratchFolder : public testing::Test {
 protected:
  InScratchFolder() {
    g_autofree char* made = g_dir_make_tmp("quatlight-test-XXXXXX", nullptr);
    folder_ = made;
    std::filesystem::current_path(folder_);
  }
  ~InScratchFolder() override {
    std::filesystem::current_path(folder_.parent_path());
    std::filesystem::remove_all(folder_);
  }

 private:
  std::filesystem::path folder_;
};

inline void write_text(const std::filesystem::path& path, const std::string& text = "text") {
  std::filesystem::create_directories(std::filesystem::absolute(path).parent_path());
  std::ofstream(path, std::ios::binary) << text;
}

inline std::string read_text(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// Hidden ones too.
inline std::set<std::string> names_in(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    names.insert(entry.path().filename());
  }
  return names;
}

inline auto fails_with(const std::string& words) {
  return testing::ThrowsMessage<Error>(testing::HasSubstr(words));
}

}  // namespace quatlight
