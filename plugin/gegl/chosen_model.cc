#include "plugin/gegl/chosen_model.h"

#include <utility>

#include "core/model/model_file.h"
#include "plugin/common/message.h"
#include "plugin/common/model_store.h"

namespace quatlight {
namespace {

std::string make_copy(const std::string& bytes, const std::string& name) {
  g_autofree char* base64 =
      g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size());
  return base64 + (" " + name);
}

Model parse_copy(const std::string& copy) {
  gsize size = 0;
  g_autofree guchar* bytes = g_base64_decode(copy.substr(0, copy.find(' ')).c_str(), &size);
  return parse_model({reinterpret_cast<const char*>(bytes), size});
}

}  // namespace

void ChosenModel::choose(const std::string& name) {
  if (name == name_ && loaded_ && loaded_->model) return;
  name_ = name;
  loaded_.reset();
  if (!is_built_in(name_)) loaded();
}

void ChosenModel::set_copy(std::string copy) {
  given_copy_ = std::move(copy);
  if (copy_is_of_chosen() && loaded_ && loaded_->copy != given_copy_) loaded_.reset();
}

bool ChosenModel::copy_is_of_chosen() const {
  const size_t space = given_copy_.find(' ');
  return space != std::string::npos && std::string_view(given_copy_).substr(space + 1) == name_;
}

ChosenModel::Loaded ChosenModel::load() const {
  if (copy_is_of_chosen()) {
    try {
      return {std::make_shared<Model>(parse_copy(given_copy_)), given_copy_, ""};
    } catch (const Error& error) {
      // The copy is kept: a later release may be able to read it.
      return {nullptr, given_copy_,
              message(_("the copy of '{}' in this filter: {}"), shown(name_), error.what())};
    }
  }
  try {
    StoredModel stored = load_model(name_);
    return {std::make_shared<Model>(std::move(stored.model)),
            stored.built_in ? "" : make_copy(stored.bytes, name_), ""};
  } catch (const Error& error) {
    return {nullptr, "", error.what()};
  }
}

const ChosenModel::Loaded& ChosenModel::loaded() {
  if (!loaded_) loaded_ = load();
  return *loaded_;
}

}  // namespace quatlight
