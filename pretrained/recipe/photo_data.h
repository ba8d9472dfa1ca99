// The photos that `photo` learns from, laid out as ../DATA.md says.
#pragma once

#include <filesystem>
#include <vector>

#include "core/base/parallel.h"
#include "core/image/image.h"

namespace quatlight::recipe {

struct Pair {
  Image dark;
  Image good;
};

struct PhotoSet {
  std::vector<Image> small_photos;
  std::vector<Image> large_photos;
  std::vector<Image> panoramas;  // linear radiance
  std::vector<Pair> real_pairs;
};

// No scene is in both.
struct PhotoData {
  PhotoSet training;
  PhotoSet validation;
};

PhotoData load_photo_data(const std::filesystem::path& folder, const ParallelFor& parallel_for);

}  // namespace quatlight::recipe
