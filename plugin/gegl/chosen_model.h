// The model that one filter uses. A saved filter carries a copy of a user's model, so it renders
// the same once the file has changed or gone. Not thread-safe.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/model/built_in.h"

namespace quatlight {

// Hosts set the name and the copy in either order, and leave the old copy in place when the name
// changes. So the copy says which name it stands for, and counts only while that name is chosen.
class ChosenModel {
 public:
  // A user's model is read at once; a built-in one waits until it is used.
  void choose(const std::string& name);
  const std::string& name() const { return name_; }

  // The model's file in base64, a space, and its name; empty for a built-in model. XCF files hold
  // this text, so its form never changes.
  void set_copy(std::string copy);
  const std::string& copy() { return loaded().copy; }

  // Null if it cannot be loaded, and then error() says why.
  const std::shared_ptr<const Model>& model() { return loaded().model; }
  const std::string& error() { return loaded().error; }

 private:
  struct Loaded {
    std::shared_ptr<const Model> model;
    std::string copy;
    std::string error;
  };

  bool copy_is_of_chosen() const;
  Loaded load() const;
  const Loaded& loaded();

  std::string name_ = kDefaultModel;
  std::string given_copy_;
  std::optional<Loaded> loaded_;
};

}  // namespace quatlight
