#include "pretrained/recipe/photo_data.h"

#include <algorithm>
#include <array>
#include <string>

#include "plugin/files/load.h"

namespace quatlight::recipe {
namespace {

namespace fs = std::filesystem;

// LOL's training pairs that show a scene of its test set, and one that is misaligned.
constexpr std::array kExcludedPairs{2,   21,  24,  53,  54,  56,  80,  81,  82,  112, 113, 114, 143,
                                    144, 145, 494, 546, 648, 664, 668, 747, 775, 776, 777, 779};

// Whole scenes, found by the correlation of their gradients.
constexpr std::array kValidationPairs{35,  36,  38,  47,  48,  50,  51,  52,  67,  68,  115, 116,
                                      137, 138, 162, 188, 189, 210, 211, 212, 233, 235, 254, 481,
                                      482, 491, 511, 526, 527, 544, 545, 564, 565, 579, 580, 583,
                                      606, 607, 624, 625, 626, 647, 686, 687, 702, 703, 704, 722,
                                      723, 739, 740, 759, 760, 781, 782, 783, 784, 785, 786};

constexpr int kValidationPeriod = 10;  // of the other pictures, every tenth

template <typename Load>
auto load_all(const std::vector<fs::path>& paths, const Load& load,
              const ParallelFor& parallel_for) {
  std::vector<decltype(load(paths[0]))> loaded(paths.size());
  parallel_for(static_cast<int>(paths.size()),
               [&](int index) { loaded[index] = load(paths[index]); });
  return loaded;
}

void deal(std::vector<Image> pictures, std::vector<Image> PhotoSet::*member, PhotoData& data) {
  for (size_t index = 0; index < pictures.size(); ++index) {
    PhotoSet& set = index % kValidationPeriod == 4 ? data.validation : data.training;
    (set.*member).push_back(std::move(pictures[index]));
  }
}

std::vector<fs::path> panoramas_in(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".hdr") paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace

PhotoData load_photo_data(const fs::path& folder, const ParallelFor& parallel_for) {
  PhotoData data;
  const auto photos = [&](const char* below) {
    return load_all(photos_in(folder / below), load_image, parallel_for);
  };
  deal(photos("flickr/dataset/images"), &PhotoSet::small_photos, data);
  deal(photos("gb82/png"), &PhotoSet::large_photos, data);
  deal(photos("photos"), &PhotoSet::large_photos, data);
  deal(load_all(panoramas_in(folder / "panoramas"), load_radiance, parallel_for),
       &PhotoSet::panoramas, data);

  const fs::path lol = folder / "lol/LOLdataset/our485";
  std::vector<fs::path> training;
  std::vector<fs::path> validation;
  for (const fs::path& path : photos_in(lol / "low")) {
    const int number = std::stoi(path.stem());
    if (std::ranges::count(kExcludedPairs, number) > 0) continue;
    (std::ranges::count(kValidationPairs, number) > 0 ? validation : training).push_back(path);
  }
  const auto load_pair = [&](const fs::path& dark) {
    return Pair{load_image(dark), load_image(lol / "high" / dark.filename())};
  };
  data.training.real_pairs = load_all(training, load_pair, parallel_for);
  data.validation.real_pairs = load_all(validation, load_pair, parallel_for);
  return data;
}

}  // namespace quatlight::recipe
