#include "plugin/common/model_store.h"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "core/model/model_file.h"
#include "plugin/common/message.h"

namespace quatlight {
namespace fs = std::filesystem;
namespace {

constexpr const char* kExtension = ".qlm";
constexpr size_t kLongestName = 200;  // bytes, which leaves room for the extension

// Why this cannot name a user's model, or null if it can.
const char* objection_to(const std::string& name) {
  if (name.empty()) return _("a model needs a name");
  if (is_built_in(name)) return _("that is the name of a built-in model");
  if (name.size() > kLongestName) return _("that name is too long for a model");
  if (name.front() == '.') return _("a model's name cannot start with a dot");
  if (name.find_first_of("/\\") != std::string::npos)
    return _("a model's name cannot hold a slash");
  if (shown(name) != name) return _("a model's name must be printable text");
  return nullptr;
}

StoredModel read_model(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) fail_on(path, _("is not a model file"));
  std::ifstream file(path, std::ios::binary);
  if (!file) fail_on(path, g_strerror(errno));
  std::string bytes(kLargestModelFile + 1, '\0');
  bytes.resize(file.read(bytes.data(), std::ssize(bytes)).gcount());
  try {
    return {parse_model(bytes), bytes, false};
  } catch (const Error& error) {
    fail_on(path, error.what());
  }
}

}  // namespace

fs::path user_model_folder() { return fs::path(g_get_user_data_dir()) / "quatlight" / "models"; }

std::vector<ModelEntry> list_models() {
  std::vector<ModelEntry> entries;
  std::error_code ignored;
  for (const fs::directory_entry& file : fs::directory_iterator(user_model_folder(), ignored)) {
    const std::string name = file.path().stem().string();
    if (file.path().extension() == kExtension && file.is_regular_file(ignored) &&
        objection_to(name) == nullptr) {
      entries.push_back({name, file.path()});
    }
  }
  std::ranges::sort(entries, {}, &ModelEntry::name);
  auto place = entries.begin();
  for (const char* name : kBuiltInModels) place = entries.insert(place, {name, {}}) + 1;
  return entries;
}

StoredModel load_model(const std::string& name_or_path) {
  if (is_built_in(name_or_path)) {
    return {built_in_model(name_or_path), std::string(built_in_bytes(name_or_path)), true};
  }
  std::error_code ignored;
  if (objection_to(name_or_path) == nullptr && fs::exists(user_model_path(name_or_path), ignored)) {
    return read_model(user_model_path(name_or_path));
  }
  if (fs::exists(name_or_path, ignored)) return read_model(name_or_path);
  fail(_("there is no model or model file called '{}'"), shown(name_or_path));
}

fs::path user_model_path(const std::string& name) {
  if (const char* objection = objection_to(name)) fail("'{}': {}", shown(name), objection);
  return user_model_folder() / (name + kExtension);
}

void save_model(const Model& model, const fs::path& path, Overwrite overwrite) {
  AtomicFile file(path, overwrite);
  file.write(serialise_model(model));
  file.commit();
}

void save_user_model(const Model& model, const std::string& name, Overwrite overwrite) {
  const fs::path path = user_model_path(name);
  make_folder(path.parent_path());
  save_model(model, path, overwrite);
}

}  // namespace quatlight
