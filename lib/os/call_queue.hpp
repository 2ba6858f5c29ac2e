// Calls that one thread makes on behalf of another.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>

#include "core/progress.hpp"

namespace hoshi::detail::os {

/// Lets work go on while a function runs that must stay on the thread of its caller.
class CallQueue {
 public:
  /// Runs `work` on a new thread. Until that returns, this thread makes the calls that are posted,
  /// in their order, and polls `progress`. A call that throws stops `progress`, and is the last.
  /// Its exception is passed on, or else that of `work`.
  void serve(const std::function<void()>& work, Progress& progress);

  /// The future throws if the call is never made, or does not return.
  std::future<void> post(std::function<void()> call);

 private:
  struct Call {
    std::function<void()> make;
    std::promise<void> returned;
  };

  void make_calls(Progress& progress);
  void close();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Call> calls_;
  bool is_closed_ = false;
};

}  // namespace hoshi::detail::os
