// Time management for the GTP engine.
#pragma once

#include <optional>

#include "os/deadline.hpp"

namespace hoshi::detail::gtp {

/// One player's time under Canadian byo-yomi, as GTP describes it. By default it has no limit.
class Clock {
 public:
  Clock() = default;
  Clock(os::Seconds main_time, os::Seconds period, int period_stones);

  /// Starts a new game.
  void reset() { set(main_time_, 0); }
  /// The controller's reading: `stones` are due in the time left, or none during the main time.
  void set(os::Seconds left, int stones);
  /// Charges one move.
  void spend(os::Seconds time);

  /// How long to think with so many points empty; nothing for as long as one likes.
  std::optional<os::Seconds> allowance(int empty_points) const;

 private:
  bool is_limited_ = false;
  os::Seconds main_time_{};
  os::Seconds period_{};
  int period_stones_ = 0;
  os::Seconds left_{};
  int stones_due_ = 0;
};

}  // namespace hoshi::detail::gtp
