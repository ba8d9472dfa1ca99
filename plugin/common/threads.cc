#include "plugin/common/threads.h"

#include <glib.h>

#include <algorithm>

#ifdef __linux__
#include <sched.h>
#endif

#include "plugin/common/shared_loop.h"

namespace quatlight {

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
    SharedLoop loop(count, task);
    GThreadPool* pool = g_thread_pool_new(
        [](gpointer data, gpointer) { static_cast<SharedLoop*>(data)->take_part(); }, nullptr,
        others, FALSE, nullptr);
    // If a thread cannot be started, the rest do its share.
    for (int other = 0; other < others; ++other) g_thread_pool_push(pool, &loop, nullptr);
    loop.take_part();
    g_thread_pool_free(pool, /*immediate=*/TRUE, /*wait_=*/TRUE);
    loop.rethrow();
  };
}

}  // namespace quatlight
