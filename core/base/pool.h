// Lends scratch objects to concurrent tasks, so that their memory is reused while it is warm.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace quatlight {

template <typename T>
class Pool {
 public:
  // Calls `task` with an idle object, or a new one from `make`. If it throws, that one is dropped.
  template <typename Make, typename Task>
  void use(const Make& make, const Task& task) {
    std::unique_ptr<T> object;
    {
      const std::scoped_lock lock(mutex_);
      if (!idle_.empty()) {
        object = std::move(idle_.back());
        idle_.pop_back();
      }
    }
    if (!object) object = make();
    task(*object);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(object));
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
};

}  // namespace quatlight
