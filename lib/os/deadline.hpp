// Time limits on the monotonic clock.
#pragma once

#include <chrono>
#include <optional>

namespace hoshi::detail::os {

using Seconds = std::chrono::duration<double>;

/// A time limit that starts now. Without a duration it never passes.
class Deadline {
 public:
  explicit Deadline(std::optional<Seconds> duration = std::nullopt) : duration_(duration) {}

  Seconds elapsed() const { return Clock::now() - start_; }
  double share_used() const { return duration_ ? elapsed() / *duration_ : 0; }
  bool has_passed() const { return duration_ && elapsed() >= *duration_; }
  std::optional<Seconds> time_left() const {
    return duration_ ? std::optional(*duration_ - elapsed()) : std::nullopt;
  }
  /// The end of the first of `parts` equal parts of the time that is left.
  Deadline divided(int parts) const {
    return Deadline(duration_ ? std::optional((*duration_ - elapsed()) / parts) : std::nullopt);
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Seconds> duration_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace hoshi::detail::os
