// What the threads of a self-play run share: its progress, and the decision to stop.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <mutex>

#include "hoshi/selfplay.hpp"

namespace hoshi::detail::selfplay {

/// Unwinds the work of a run that is stopping. It never leaves the run.
struct Stopped : std::exception {};

class ProgressMonitor {
 public:
  ProgressMonitor(const SelfplayOptions& options, std::uint64_t games)
      : options_(options), games_(games) {}

  /// Reports the progress, and throws Stopped if the run is to end.
  void poll() {
    const std::unique_lock lock(reporting_, std::try_to_lock);
    if (lock && options_.on_progress && !stopped_ && !options_.on_progress(done_, games_)) stop();
    if (stopped_) throw Stopped();
  }

  void count_game() { ++done_; }
  void stop() { stopped_ = true; }

  /// Ends the run with the error, unless another came first.
  [[noreturn]] void fail(const Error& error) {
    if (!stopped_.exchange(true)) outcome_ = error;
    throw Stopped();
  }

  /// To be read when the threads are done.
  const Result<void>& outcome() const { return outcome_; }

 private:
  const SelfplayOptions& options_;
  const std::uint64_t games_;
  std::atomic<std::uint64_t> done_ = 0;
  std::atomic<bool> stopped_ = false;
  std::mutex reporting_;
  Result<void> outcome_;
};

}  // namespace hoshi::detail::selfplay
