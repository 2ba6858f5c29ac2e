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
  /// Japanese byo-yomi. It plays each move within one period, and so keeps the others.
  static Clock japanese(os::Seconds main_time, os::Seconds period, int periods);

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
  bool counts_periods_ = false;  // The controller gives the periods left in place of the stones.
  os::Seconds main_time_{};
  os::Seconds period_{};
  int period_stones_ = 0;
  os::Seconds left_{};
  int stones_due_ = 0;
};

}  // namespace hoshi::detail::gtp
