#pragma once

#include <chrono>
#include <optional>

namespace hoshi::detail::os {

using Seconds = std::chrono::duration<double>;

/// The end of an allowance of time that begins now. Without one it never comes.
class Deadline {
 public:
  explicit Deadline(std::optional<Seconds> allowance = std::nullopt) : allowance_(allowance) {}

  Seconds elapsed() const { return Clock::now() - start_; }
  double share_used() const { return allowance_ ? elapsed() / *allowance_ : 0; }
  bool has_passed() const { return allowance_ && elapsed() >= *allowance_; }
  /// The end of the first of `parts` equal parts of the time that is left.
  Deadline divided(int parts) const {
    return Deadline(allowance_ ? std::optional((*allowance_ - elapsed()) / parts) : std::nullopt);
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<Seconds> allowance_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace hoshi::detail::os
