// A series of games between two GTP programs.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "play/referee.hpp"
#include "hoshi/playout.hpp"

namespace hoshi::detail::gtp {

struct MatchOptions {
  static constexpr std::uint64_t max_games = 1'000'000;

  /// The first program has Black in the first game.
  std::array<std::vector<std::string>, 2> commands;
  /// The board, rules, komi, handicaps, seed, and the numbers of games and threads.
  PlayoutOptions games;
  bool alternate = false;  ///< Each start is played twice, with the colours swapped.
  int random_moves = 0;    ///< Random ones, played for the programs.
  os::Seconds timeout{60};
  std::optional<int> max_moves;  ///< Empty for a limit that suits the board.
  bool restart = false;          ///< Each game gets new processes.
  /// Finished games are saved there, and those that it already has are not played again.
  std::optional<std::string> folder;

  std::function<bool()> cancelled;  ///< Asked often, by several threads at once.
  /// Called with each game's number, from 1, by one thread at a time. It may throw BadResult.
  std::function<void(std::uint64_t, const RefereedGame&)> on_game;
};

struct MatchGame {
  std::uint64_t number = 0;
  Color first_plays = Color::black;  ///< The first program's colour.
  int handicap = 0;
  int moves = 0;
  GameEnd end = GameEnd::count;
  std::optional<Color> winner;
  bool is_void = false;
  std::string result;
  std::string comment;
  std::uint64_t fingerprint = 0;  ///< Equal for games with the same players, start and moves.
};

struct MatchReport {
  std::array<std::string, 2> titles;
  std::vector<MatchGame> games;  ///< Those that were finished, by number.
  std::uint64_t resumed = 0;     ///< How many of them were read from the folder.
  std::optional<Error> failure;  ///< What cut the match short.
};

/// Fails for options that do not fit the board.
Result<MatchReport> play_match(const MatchOptions& options);

}  // namespace hoshi::detail::gtp
