// What the cases work on: seeded random games, positions from them, and the worst cases. None of it
// follows the playouts' sampling rule, so timings stay comparable when that changes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "hoshi/game.hpp"
#include "hoshi/outcome.hpp"

namespace hoshi::bench {

/// A smaller board has too few moves and captures to time.
inline constexpr int smallest_side = 5;

using Moves = std::vector<Move>;

enum class Phase : std::uint8_t { opening, middle, ending };
inline constexpr std::array phases{Phase::opening, Phase::middle, Phase::ending};

std::string_view name(Phase phase);
/// The number of moves before a phase: none, a quarter of the points, and two thirds of them.
std::size_t first_move(Phase phase, BoardSize size);
/// The number of moves by its end; for the ending, that of a usual game.
std::size_t end_move(Phase phase, BoardSize size);

/// The most moves in one of Inputs::long_games(). The other games stop at move_cap().
inline int long_game_cap(BoardSize size) { return 10 * size.points(); }

/// A game that has reached some move, and how it goes on.
struct Excerpt {
  std::span<const Move> before;
  std::span<const Move> after;
};

/// The playouts from a position by which a policy's ownership is judged.
inline constexpr int ownership_playouts = 64;

/// Positions from games of the built-in network, and the ownership that it gives them.
struct JudgedPositions {
  std::vector<Game> games;
  std::vector<float> ownership;  ///< A row for each game, from -1 (White's) to 1 (Black's).

  /// The mean distance of a point's estimated ownership from this.
  double error_of(std::span<const float> estimate) const;
};

/// Random games of one size, legal under every rule. They are too many for a branch predictor to
/// learn, and their positions are few enough to stay in the cache.
class Inputs {
 public:
  static constexpr std::size_t game_count = 256;

  Inputs(BoardSize size, std::uint64_t seed);

  BoardSize size() const { return size_; }
  std::uint64_t seed() const { return seed_; }
  /// Uniformly random moves that spare the mover's eyes, under positional superko.
  const std::vector<Moves>& games() const { return games_; }
  /// Games that fill eyes too, and so go on to their cap. They are played at each call.
  std::vector<Moves> long_games(std::size_t count) const;
  /// All that is drawn in such games as games(), under any rules: the illegal moves too.
  std::vector<Moves> draws(const Rules& rules, std::size_t count) const;
  /// These are made at the first call, which takes a second or two on 19×19.
  const JudgedPositions& judged_positions() const;

  /// The moves of a phase of one game, and those before them.
  Excerpt whole(Phase phase, std::size_t game) const;
  /// One game up to a random move of the phase.
  std::span<const Move> cut(Phase phase, std::size_t game) const;
  /// The stones after that move, for every game.
  std::vector<Stones> positions(Phase phase) const;

 private:
  BoardSize size_;
  std::uint64_t seed_;
  std::vector<Moves> games_;
  mutable std::optional<JudgedPositions> judged_;
};

/// The result of legal moves from the empty board.
Board board_after(BoardSize size, std::span<const Move> moves);
Game game_after(BoardSize size, std::span<const Move> moves, const Rules& rules = {});

/// Whether each empty point has stones of one colour on all sides.
bool is_finished(const Board& board);

/// One corridor that winds between black walls, with a white stone at its inner end.
Stones spiral(BoardSize size);

/// Black fills all points but the last while White passes; then White takes every stone.
Moves whole_board_capture(BoardSize size);

}  // namespace hoshi::bench
