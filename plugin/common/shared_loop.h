// One ParallelFor call, shared by whichever threads take part. It borrows the task.
#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>

namespace quatlight {

class SharedLoop {
 public:
  SharedLoop(int count, const std::function<void(int)>& task) : count_(count), task_(task) {}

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

}  // namespace quatlight
