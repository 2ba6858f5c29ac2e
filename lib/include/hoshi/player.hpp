// The players of matches, self-play and the GTP engine.
#pragma once

#include <chrono>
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

/// Plays by the Gumbel search, in all of its games at once, and keeps a cache of its evaluations.
/// The run sets the search's seed and threads.
struct SearchPlayer {
  /// The positions in a call of a function, if the search has no `batch_size`.
  static constexpr int default_batch_size = 256;

  Evaluator evaluator = Network();
  GumbelOptions search = gumbel_options(SearchOptions().playouts);
  /// So many first moves of a game have a noise of at least 1, so that games differ.
  int noisy_moves = 0;
  double noisy_share = 0;  ///< The same for so many moves for each point, if those are more.
  /// The chance that a move gets the full search. The others are played by the gumbel_options() of
  /// `fast_simulations`. KataGo calls this playout cap randomization.
  double full_share = 1;
  int fast_simulations = 1;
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
  std::variant<SearchPlayer, PolicyPlayer, ProgramPlayer> kind;
  std::string name;  ///< For records. If it is empty, a program gives its own.
  /// A search resigns below this win rate, once a third as many moves as points have been played.
  double resign_below = 0;
};

}  // namespace hoshi
