// Finds, lists and saves models. Nothing is cached, so a new model is there at once.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/model/built_in.h"
#include "plugin/common/atomic_file.h"

namespace quatlight {

struct StoredModel {
  Model model;
  std::string bytes;  // its file, which a saved filter carries inside it
  bool built_in = false;
};

struct ModelEntry {
  std::string name;            // UTF-8, not escaped; load_model() takes it
  std::filesystem::path path;  // empty for a built-in model
};

// quatlight/models in the user's data folder.
std::filesystem::path user_model_folder();

// The built-in models, the default first, and then the user's by name. It parses none of them.
std::vector<ModelEntry> list_models();

// Takes a built-in name, the name of a user's model or a path, in that order. Throws an Error that
// names the model and the cause.
StoredModel load_model(const std::string& name_or_path);

// Where the user's model of this name is or would be. Throws Error, saying why, if it cannot be a
// name: empty, built in, too long, starting with a dot, or holding a slash or a control character.
std::filesystem::path user_model_path(const std::string& name);

// Both are atomic, and throw AlreadyExists unless told to overwrite.
void save_model(const Model& model, const std::filesystem::path& path, Overwrite overwrite);
void save_user_model(const Model& model, const std::string& name, Overwrite overwrite);

}  // namespace quatlight
