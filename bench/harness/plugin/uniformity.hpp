// A test of whether moves are drawn uniformly.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "harness/cases/inputs.hpp"

namespace hoshi::bench {

/// The points among which a playout chooses.
PointSet playable_points(const Game& game);

/// Counts the moves that fall on several kinds of point, against the share that those kinds had of
/// the playable points. The kinds are those that the usual shortcuts favour or neglect.
class UniformityTest {
 public:
  /// The moves must be legal. Those that fill an eye are left out.
  void add_game(BoardSize size, const Rules& rules, std::span<const Move> moves);

  /// The first kind whose count is beyond chance, in words.
  std::optional<std::string> bias() const;
  /// The same for a kind that only a knowledge of Go would favour so much.
  std::optional<std::string> knowledge() const;

  static constexpr std::size_t kind_count = 8;

 private:
  struct Count {
    double seen = 0;
    double expected = 0;
    double variance = 0;
  };

  std::optional<std::string> deviation(std::size_t kind) const;

  std::array<Count, kind_count> counts_;
};

}  // namespace hoshi::bench
