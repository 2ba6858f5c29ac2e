// The state behind a ProgressCallback, which the threads of one long call share.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <utility>

#include "hoshi/progress.hpp"

namespace hoshi::detail {

/// Unwinds work that is too deep to return from. The public call that began the work catches it.
struct Stopped {};

/// Counts the finished work, and remembers a request to stop. Any thread may call any member.
class Progress {
 public:
  /// The callback may be empty.
  explicit Progress(ProgressCallback callback = {}, std::uint64_t total = 0)
      : callback_(std::move(callback)), total_(total) {}

  void add(std::uint64_t finished = 1) { done_ += finished; }
  void set(std::uint64_t done, std::uint64_t total) {
    total_ = total;
    done_ = done;
  }

  /// Reports the progress, unless another thread is doing so. Returns whether to go on.
  bool poll() {
    if (!callback_) return !stopped_;
    const std::unique_lock lock(reporting_, std::try_to_lock);
    if (lock && !stopped_ && !callback_(done_, total_)) stop();
    return !stopped_;
  }
  /// As poll(), but throws Stopped in place of returning false.
  void poll_or_throw() {
    if (!poll()) throw Stopped();
  }

  void stop() { stopped_ = true; }
  bool is_stopped() const { return stopped_; }

 private:
  const ProgressCallback callback_;
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<std::uint64_t> total_;
  std::atomic<bool> stopped_ = false;
  std::mutex reporting_;
};

}  // namespace hoshi::detail
