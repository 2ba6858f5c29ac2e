// Games between players, and their ratings. docs/reference/match.md says how a game is judged.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hoshi/outcome.hpp"
#include "hoshi/player.hpp"
#include "hoshi/progress.hpp"
#include "hoshi/record.hpp"
#include "hoshi/result.hpp"
#include "hoshi/setup.hpp"

namespace hoshi {

enum class GameEnd : std::uint8_t {
  count,           ///< Both players passed, and did not dispute the dead stones.
  disputed_count,  ///< The players named different dead stones, so the referee chose.
  resignation,
  forfeit,
  move_limit,
};

/// Such as "disputed-count".
std::string_view name(GameEnd end);

/// Reads a result as hoshi writes it: "B+3.5", "W+R" or "0". Any other text is no result.
Outcome outcome_of(std::string_view result);

struct MatchGame {
  std::uint64_t number = 0;  ///< From 1.
  ByColor<int> players;      ///< Their places among the match's players.
  int handicap = 0;
  int moves = 0;
  GameEnd end = GameEnd::count;
  Outcome outcome;
  std::string result;             ///< Such as "B+3.5" or "W+R".
  std::string comment;            ///< What happened, if the game had an unusual end.
  std::uint64_t fingerprint = 0;  ///< Equal for games with the same players, start and moves.
};

struct MatchOptions {
  static constexpr std::uint64_t max_games = 1'000'000;

  /// Two or more. Each plays every later one, and has Black in their first game.
  std::vector<PlayerOptions> players;
  HOSHI_SETUP_FIELDS;
  std::uint64_t games = 10;      ///< Between each two players.
  bool alternate = true;         ///< Each start is played twice, with the colours swapped.
  int random_moves = 0;          ///< Each game opens with so many uniformly random moves.
  std::optional<int> max_moves;  ///< Empty for three for each point, and at least 200.
  /// Finished games are saved there, and those that it has are not played again. Only programs can
  /// be recognised from one run to the next, so all the players must be programs.
  std::optional<std::string> folder;
  std::uint64_t seed = 1;
  int threads = 0;               ///< 0 for every core.
  ProgressCallback on_progress;  ///< Counts games.
  /// Receives each finished game, from one thread at a time.
  std::function<void(const MatchGame&, const Record&)> on_game;
};

/// What some games say about one player. A game that repeats another is no new evidence, so it
/// narrows no interval.
struct Rating {
  ByColor<int> wins;  ///< With each colour.
  int losses = 0;
  int draws = 0;
  /// A draw counts half, and void games are left out. It is NaN without a game, as its interval is.
  double win_rate = 0;
  std::array<double, 2> win_rate_interval{};  ///< Wilson's, at 95%.
  double elo = 0;                             ///< Above the anchor's.
  std::array<double, 2> elo_interval{};       ///< At 95%.
};

/// Fits the Bradley–Terry model to the distinct games by maximum likelihood. Each two players are
/// given one more draw, which keeps an unbeaten player's Elo finite. Fails for a game or an anchor
/// that names none of the `players`.
Result<std::vector<Rating>> rate(std::span<const MatchGame> games, int players, int anchor);

struct MatchReport {
  std::vector<std::string> names;  ///< Of the players.
  std::vector<Rating> ratings;     ///< Of the players, with the last as the anchor.
  std::vector<MatchGame> games;    ///< Those that were finished, by number.
  std::uint64_t distinct_games = 0;
  std::uint64_t resumed = 0;     ///< The games that were read from the folder.
  std::optional<Error> failure;  ///< What cut the match short, such as a program that cannot start.
  bool interrupted = false;
};

/// Plays a round robin. Fails for options out of range. An evaluator is called on this thread, and
/// whatever it throws is passed on.
Result<MatchReport> match(const MatchOptions& options);

}  // namespace hoshi
