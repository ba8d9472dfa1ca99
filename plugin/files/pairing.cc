#include "plugin/files/pairing.h"

#include <map>

#include "plugin/common/message.h"
#include "plugin/files/folder.h"

namespace quatlight {
namespace fs = std::filesystem;
namespace {

struct Namesakes {
  std::vector<fs::path> dark;
  std::vector<fs::path> good;
};

// Among several of one name, only the whole file name can tell which go together.
void pair_exactly(Namesakes& namesakes, Pairing& pairing) {
  std::erase_if(namesakes.dark, [&](const fs::path& dark) {
    return std::erase_if(namesakes.good, [&](const fs::path& good) {
             if (good.filename() != dark.filename()) return false;
             pairing.pairs.push_back({dark, good});
             return true;
           }) != 0;
  });
}

void leave_out(const std::vector<fs::path>& photos, bool has_namesake, const fs::path& other_folder,
               Pairing& pairing) {
  const char* pattern =
      has_namesake ? _("{}: several photos share this name, so its partner in {} is unclear")
                   : _("{}: it has no partner of the same name in {}");
  for (const fs::path& photo : photos) {
    pairing.left_out.push_back(message(pattern, shown(photo), shown(other_folder)));
  }
}

}  // namespace

Pairing pair_photos(const fs::path& dark_folder, const fs::path& good_folder) {
  std::map<std::string, Namesakes> by_name;
  for (const fs::path& photo : list_folder(dark_folder).photos) {
    by_name[caseless(photo.stem())].dark.push_back(photo);
  }
  for (const fs::path& photo : list_folder(good_folder).photos) {
    by_name[caseless(photo.stem())].good.push_back(photo);
  }
  if (fs::equivalent(dark_folder, good_folder)) {
    fail_on(dark_folder, _("the dark and the good photos must be in different folders"));
  }

  Pairing pairing;
  for (auto& [name, namesakes] : by_name) {
    if (namesakes.dark.size() == 1 && namesakes.good.size() == 1) {
      pairing.pairs.push_back({namesakes.dark[0], namesakes.good[0]});
      continue;
    }
    pair_exactly(namesakes, pairing);
    leave_out(namesakes.dark, !namesakes.good.empty(), good_folder, pairing);
    leave_out(namesakes.good, !namesakes.dark.empty(), dark_folder, pairing);
  }
  return pairing;
}

}  // namespace quatlight
