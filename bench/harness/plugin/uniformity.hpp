// A test of whether moves are drawn uniformly.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "harness/cases/inputs.hpp"

namespace hoshi::bench {

/// By chance, a figure strays this many standard deviations about twice in a billion times.
inline constexpr double max_z_score = 6;

/// The points among which a playout chooses.
PointSet playable_points(const Game& game);

/// Counts the moves that fall on several kinds of point, against the share that those kinds had of
/// the playable points. The kinds are those that the usual shortcuts favour or neglect.
class UniformityTest {
 public:
  /// The game must follow the policy in all else.
  void add_game(BoardSize size, KoRule ko, const Moves& moves);

  /// The first kind whose count is beyond chance, in words.
  std::optional<std::string> bias() const;

  static constexpr std::size_t kind_count = 7;

 private:
  struct Count {
    double seen = 0;
    double expected = 0;
    double variance = 0;
  };

  std::array<Count, kind_count> counts_;
};

}  // namespace hoshi::bench
