// A recorded game, and its replay.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hoshi/game.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/move.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"

namespace hoshi {

/// A change to the position between two moves. It captures nothing.
struct Edit {
  int after_moves = 0;
  PointSet cleared;
  Stones added;  ///< These replace whatever stood on their points.
  std::optional<Color> to_move;

  friend bool operator==(const Edit&, const Edit&) = default;
};

/// How a game was decided. A draw is `counted`.
enum class ResultKind : std::uint8_t { unknown, counted, resignation, time, forfeit };

/// The main line of a recorded game, legal or not. Anyone can fill it in; replay() checks it.
/// Texts are in UTF-8.
struct Record {
  BoardSize size;
  std::optional<Rules> rules;  ///< Empty if the record neither names nor implies any.
  std::optional<Komi> komi;
  int handicap = 0;  ///< Its stones are in `setup`, or are the first of the `moves`.

  Stones setup;
  Color to_move = Color::black;  ///< In the set-up position.
  std::vector<Move> moves;
  std::vector<Edit> edits;  ///< In the order of play.

  /// The points marked as each colour's at the end. A stone on the opponent's points is dead.
  ByColor<PointSet> territory;
  std::string result;  ///< Such as "B+3.5" or "W+R", but real records hold any text.
  ByColor<std::string> players;
  ByColor<std::string> ranks;
  std::string comment;  ///< On the game as a whole.

  /// What a reader had to assume or leave out, one line each. They are not written.
  std::vector<std::string> warnings;

  /// Such as "KGS" or "Fox", if the game was played on a server and so counted as the board stood.
  std::string server;
  /// The passes, as indices into `moves`, that only lift the ban on a ko in KataGo's cleanup
  /// phases.
  std::vector<int> passes_for_ko;

  /// Drops the moves after the first `count`, with the later edits, the result and the territory.
  void keep_first_moves(std::size_t count);

  friend bool operator==(const Record&, const Record&) = default;
};

/// The game after its first `moves` moves, or after all of them, with the edits up to there.
/// An edit of the stones begins a new history, in which only the prisoners carry over.
///
/// Fails for a move that `rules` forbid, a chain set up without a liberty, or too few moves.
Result<Game> replay(const Record& record, const Rules& rules,
                    std::optional<int> moves = std::nullopt);

}  // namespace hoshi
