// The players of matches, self-play and the GTP engine.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "hoshi/gumbel.hpp"
#include "hoshi/policy.hpp"
#include "hoshi/result.hpp"
#include "hoshi/search.hpp"

namespace hoshi {

/// Plays as a playout does, without a search.
struct PolicyPlayer {
  PlayoutPolicy policy = PlayoutPolicy::uniform;
};

/// Plays by search(), whose options these are.
struct SearchPlayer {
  int playouts = SearchOptions().playouts;
  PlayoutPolicy policy = SearchOptions().policy;
  bool capture_dead = true;
  bool stop_early = true;
  int sampled_moves = 0;  ///< A game's first moves are drawn by their visits, so that games differ.
};

/// Plays by gumbel_search(), in all of its games at once.
struct EvaluatorPlayer {
  Evaluator evaluator;
  GumbelOptions search;
  /// The search has its noise on a game's first moves only, or on all if this is empty.
  std::optional<int> noisy_moves;
};

/// Another program, which speaks GTP. It forfeits a game by an illegal move, a crash or a timeout.
struct ProgramPlayer {
  std::vector<std::string> command;           ///< The program and its arguments.
  std::chrono::duration<double> timeout{60};  ///< For one answer.
  int copies = 1024;                          ///< The most processes that run at a time.
  bool restart = false;                       ///< Each game gets a new process.
};

/// The words of a command line, of which there is at least one. Quotes and backslashes work as in a
/// POSIX shell, and nothing else is special: there are no variables, patterns or pipes.
Result<std::vector<std::string>> split_command(std::string_view line);

struct PlayerOptions {
  std::variant<SearchPlayer, PolicyPlayer, EvaluatorPlayer, ProgramPlayer> kind;
  std::string name;  ///< For records. If it is empty, a program gives its own.
  /// A search resigns below this win rate, once a third as many moves as points have been played.
  double resign_below = 0;
};

}  // namespace hoshi
