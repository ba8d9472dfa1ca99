// Finds which good photo goes with which dark one.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace quatlight {

struct FilePair {
  std::filesystem::path dark;
  std::filesystem::path good;
};

struct Pairing {
  std::vector<FilePair> pairs;
  std::vector<std::string> left_out;  // each names a file and the reason
};

// By name, whatever the extension or letter case. Throws Error if a folder cannot be read.
Pairing pair_photos(const std::filesystem::path& dark_folder,
                    const std::filesystem::path& good_folder);

}  // namespace quatlight
