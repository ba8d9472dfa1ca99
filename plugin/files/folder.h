// What a folder holds.
#pragma once

#include <filesystem>
#include <vector>

namespace quatlight {

// Each list is sorted by name. Hidden entries, and links to folders, are in none.
struct FolderListing {
  std::vector<std::filesystem::path> photos;
  std::vector<std::filesystem::path> other_files;
  std::vector<std::filesystem::path> folders;
};

// Throws an Error that names the folder.
FolderListing list_folder(const std::filesystem::path& folder);

// Equal for names that differ only in letter case or in how accents are composed.
std::string caseless(const std::filesystem::path& name);

}  // namespace quatlight
