#include "plugin/common/threads.h"

#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <vector>

#include "core/base/error.h"

namespace quatlight {
namespace {

TEST(ThreadedFor, RunsEachTaskOnceEvenWhenNested) {
  const ParallelFor parallel_for = threaded_for(3);
  std::vector<std::atomic<int>> calls(20 * 30);
  parallel_for(
      20, [&](int outer) { parallel_for(30, [&](int inner) { ++calls[outer * 30 + inner]; }); });
  for (const std::atomic<int>& count : calls) EXPECT_EQ(count, 1);
}

TEST(ThreadedFor, RunsTasksAtTheSameTimeAndRethrows) {
  std::latch all_running(3);
  const auto task = [&](int index) {
    all_running.arrive_and_wait();
    if (index == 2) throw Cancelled();
  };
  EXPECT_THROW(threaded_for(3)(3, task), Cancelled);
}

}  // namespace
}  // namespace quatlight
