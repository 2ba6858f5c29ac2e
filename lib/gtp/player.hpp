// How the GTP engine chooses its moves.
#pragma once

#include <functional>
#include <optional>

#include "core/random.hpp"
#include "hoshi/search.hpp"
#include "os/deadline.hpp"

namespace hoshi::detail::gtp {

struct Situation;

struct PlayerOptions {
  bool searches = true;  ///< Otherwise it plays by the uniform policy.
  int playouts = SearchOptions().playouts;
  PlayoutPolicy playout_policy = SearchOptions().policy;
  double resign_below = 0.1;  ///< A win rate.
  /// Chooses every move in place of the search, if it is given.
  std::function<std::optional<Move>(const Game&, const Situation&)> choose;
};

/// What a player must know beside the game.
struct Situation {
  Color color = Color::black;
  std::optional<double> komi;  ///< GTP allows any; without one the rule set's counts.
  int handicap = 0;
  bool cleans_up = false;  ///< It must not pass while dead stones are on the board.
  os::Deadline deadline;
};

/// A komi that gives every game the same winner as `points` does.
Komi equivalent_komi(double points);

/// A legal move, or nothing to resign.
std::optional<Move> decide(const Game& game, const Situation& situation,
                           const PlayerOptions& options, Random& random);

}  // namespace hoshi::detail::gtp
