#include "plugin/common/threads.h"

#include <glib.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#ifdef __linux__
#include <sched.h>
#endif

namespace quatlight {
namespace {

class Loop {
 public:
  Loop(int count, const std::function<void(int)>& task) : count_(count), task_(task) {}

  void take_part() noexcept {
    try {
      for (int index = next_++; index < count_; index = next_++) task_(index);
    } catch (...) {
      next_ = count_;
      std::call_once(failed_, [this] { failure_ = std::current_exception(); });
    }
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  int count_;
  const std::function<void(int)>& task_;
  std::atomic<int> next_ = 0;
  std::once_flag failed_;
  std::exception_ptr failure_;
};

}  // namespace

int processor_count() {
#ifdef __linux__
  // GLib before 2.78 ignores taskset and cpusets.
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return static_cast<int>(g_get_num_processors());
}

ParallelFor threaded_for(int threads) {
  return [threads](int count, const std::function<void(int)>& task) {
    const int others = std::min(threads, count) - 1;
    if (others < 1) return serial_for(count, task);
    Loop loop(count, task);
    GThreadPool* pool =
        g_thread_pool_new([](gpointer data, gpointer) { static_cast<Loop*>(data)->take_part(); },
                          nullptr, others, FALSE, nullptr);
    // If a thread cannot be started, the rest do its share.
    for (int other = 0; other < others; ++other) g_thread_pool_push(pool, &loop, nullptr);
    loop.take_part();
    g_thread_pool_free(pool, /*immediate=*/TRUE, /*wait_=*/TRUE);
    loop.rethrow();
  };
}

}  // namespace quatlight
