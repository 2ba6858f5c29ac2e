// The progress bar of long commands.
#pragma once

#include <chrono>
#include <cstdint>

#include "hoshi/progress.hpp"

namespace hoshi::cli {

/// A bar on stderr, drawn only on a terminal and wiped when it goes out of scope.
class ProgressBar {
 public:
  explicit ProgressBar(std::uint64_t total = 0);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();

  /// Cheap enough to call at any rate.
  void show(std::uint64_t done);

  /// Starts to catch interrupts. The callback draws this bar, and stops its call at an interrupt.
  ProgressCallback callback();

 private:
  using Clock = std::chrono::steady_clock;

  std::uint64_t total_;
  bool on_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_drawn_ = start_;
};

/// Returns the value of `call(options)`, which shows a bar and stops at an interrupt.
template <class Options, class Call>
auto with_progress(Options options, Call call) {
  ProgressBar bar;
  options.on_progress = bar.callback();
  return *call(options);
}

}  // namespace hoshi::cli
