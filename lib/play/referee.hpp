// One game from its start to its result. docs/reference/match.md says how it is judged.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "hoshi/match.hpp"
#include "hoshi/score.hpp"
#include "play/player.hpp"

namespace hoshi::detail::play {

struct RefereedGame {
  explicit RefereedGame(Pairing given);

  /// The moves that the players have made since the start.
  std::span<const Move> played() const { return game.moves().subspan(first_move); }
  Turn turn() const;
  /// The whole game, with its players and its result.
  Record record() const;

  Pairing pairing;
  Game game;
  int first_move;  ///< The number of the game's moves that came with its start.
  ByColor<std::string> names;
  std::vector<Analysis> analyses;  ///< One for each move played, if the run keeps them.
  /// The first player that would have resigned, in a game in which none may.
  std::optional<Color> would_resign;

  std::optional<GameEnd> end;  ///< Empty while the game goes on. The rest is then unset.
  Outcome outcome;
  std::optional<Score> count;  ///< Empty unless the game was counted.
  PointSet dead;
  std::string comment;
};

/// Plays the mover's choice, or ends the game by a resignation. Throws Forfeit.
void play_choice(RefereedGame& game, const Choice& choice);

/// Who decides which stones are dead: the players if they agree, and otherwise the network.
struct Judges {
  ByColor<Player*> players;  ///< Null if they are not to be asked.
  const Network& network;
};

/// Ends the game if it has had two passes or has reached its limit.
void end_if_due(RefereedGame& game);

/// Gives a game that has so ended its outcome. Under rules that remove dead stones the `judges` are
/// asked for them; without judges every stone is alive. Throws Forfeit.
void count_if_due(RefereedGame& game, const std::optional<Judges>& judges);

/// Ends the game against the loser, whom its comment calls `who`.
void end_by_forfeit(RefereedGame& game, const Forfeit& forfeit, std::string_view who);

/// Equal for records with the same start, komi and moves.
std::uint64_t fingerprint(const Record& record);

/// The move limit of a match. Games on tiny boards need far more than three moves for each point.
constexpr int match_move_limit(BoardSize size) { return std::max(move_cap(size), 200); }

}  // namespace hoshi::detail::play
