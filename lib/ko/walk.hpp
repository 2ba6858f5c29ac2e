// The state that the random searches share.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/random.hpp"
#include "hoshi/board.hpp"
#include "hoshi/detail/history.hpp"
#include "ko/case.hpp"
#include "ko/search.hpp"

namespace hoshi::detail::ko {

/// The four points beside a point, on the board or not.
constexpr std::array<Point, 4> neighbors(Point point) {
  const int x = point.column();
  const int y = point.row();
  return {{{x, y - 1}, {x - 1, y}, {x + 1, y}, {x, y + 1}}};
}

/// A random game of alternate moves that samples the ko-relevant moves available along the way.
/// It keeps one of each category (reservoir sampling), so that rare categories are not lost.
class Walk {
 public:
  Walk(const Board& start, MoveRules rules, Random& random);

  const Board& board() const { return history_.board(); }
  Color to_move() const { return history_.to_move(); }
  /// How many passes the game ends with.
  int passes() const { return history_.passes(); }

  /// Whether the mover may play on an empty point. Legal or not, the move may become a sample.
  bool consider(Point point);
  /// Plays a point that consider() allowed, or passes.
  void play(std::optional<Point> point) { history_.play_unchecked({to_move(), point}); }

  void propose_samples(const LineSink& sink) const;

 private:
  struct Sample {
    std::uint64_t seen = 0;
    std::size_t moves_before = 0;
    Move move;
  };

  void sample_move(Sample& sample, Point point);

  board::History history_;
  Rules rules_;
  Random& random_;
  // Repetitions by their length up to 8 and then by length_band(), suicides, and stones on points
  // that were emptied one, two or three moves ago.
  std::array<Sample, 12> repetitions_;
  Sample suicide_;
  std::array<Sample, 3> refills_;
};

}  // namespace hoshi::detail::ko
