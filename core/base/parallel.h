// The core owns no threads: the host hands it this.
#pragma once

#include <functional>

namespace quatlight {

// Calls `task(0)` to `task(count - 1)`, in any order and on any threads, and returns when all have.
// It rethrows one exception of the tasks'. Results never depend on the number of threads.
using ParallelFor = std::function<void(int count, const std::function<void(int)>& task)>;

inline void serial_for(int count, const std::function<void(int)>& task) {
  for (int index = 0; index < count; ++index) task(index);
}

}  // namespace quatlight
