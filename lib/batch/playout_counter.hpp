// What the end of a playout says about the score of the position that it began from.
#pragma once

#include <optional>

#include "hoshi/backend.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/rules.hpp"

namespace hoshi::detail::batch {

/// Counts the playouts from one position.
///
/// A playout fills its own territory and plays on inside the opponent's, which costs points where
/// territory or prisoners are counted. So those stones are free: only the stones that were played
/// before the start are charged. If the start is settled once the stones that died are taken off,
/// it is counted itself, exactly as score() counts it.
class PlayoutCounter {
 public:
  /// `prisoners` are those that each colour had taken at the start. The back end must be available.
  PlayoutCounter(BoardSize size, const Rules& rules, const Stones& start, ByColor<int> prisoners,
                 Backend backend);

  /// Returns Black's lead before komi and compensation, from a playout's last stones and the area
  /// that each colour owns then.
  int lead(const Stones& end, const ByColor<PointSet>& owned);

 private:
  struct SettledCount {
    Stones living;
    int lead;
  };

  int count(const Stones& stones, const PointSet& dead) const;

  BoardSize size_;
  Rules rules_;
  Stones start_;
  int prisoner_lead_;
  Backend backend_;
  std::optional<SettledCount> last_settled_;  // Most playouts agree on what lives.
};

}  // namespace hoshi::detail::batch
