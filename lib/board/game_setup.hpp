// How the games of a run begin: the board, the rules, and each handicap with its komi and stones.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hoshi/record.hpp"
#include "hoshi/rules.hpp"
#include "hoshi/setup.hpp"

namespace hoshi::detail::board {

/// What the games of one handicap share.
struct HandicapSetup {
  /// Without a `komi` it takes the rule set's for this handicap.
  HandicapSetup(const Rules& rules, int stone_count, std::optional<Komi> given_komi,
                const PointSet& points = {})
      : handicap(stone_count),
        komi(given_komi.value_or(default_komi(rules.set, handicap))),
        compensation(compensation_points(rules.compensation, handicap)),
        stones(points) {}

  /// What White adds to the count.
  double white_bonus() const { return komi.points() + compensation; }

  int handicap;
  Komi komi;
  int compensation;
  PointSet stones;  ///< Empty where each game draws its own.
};

/// Where one game begins.
struct StartPosition {
  Stones stones;
  Color to_move;
};

class GameSetup {
 public:
  static Result<GameSetup> create(const Setup& options);
  /// Sets up games that go on from the end of a record, and so have no start() of their own.
  GameSetup(const Record& record, const Rules& rules, std::optional<Komi> komi);

  const std::vector<HandicapSetup>& handicaps() const { return handicaps_; }
  /// Games take the handicaps in turn.
  std::size_t index_of(std::uint64_t game) const {
    return handicaps_.size() == 1 ? 0 : game % handicaps_.size();
  }
  const HandicapSetup& handicap_of(std::uint64_t game) const { return handicaps_[index_of(game)]; }

  /// Free placement draws the stones from `key`.
  StartPosition start(std::uint64_t game, std::uint64_t key) const;
  /// Returns the start of a game as a record without moves.
  Record record(std::uint64_t game, std::uint64_t key) const;

 private:
  GameSetup(BoardSize size, const Rules& rules) : size_(size), rules_(rules) {}

  BoardSize size_;
  Rules rules_;
  std::vector<HandicapSetup> handicaps_;
};

}  // namespace hoshi::detail::board
