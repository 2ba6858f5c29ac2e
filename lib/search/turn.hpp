// A request for one move.
#pragma once

#include <cstdint>
#include <optional>

#include "hoshi/game.hpp"
#include "hoshi/komi.hpp"
#include "os/deadline.hpp"

namespace hoshi::detail::search {

/// What a player must know to choose a move.
struct Turn {
  const Game* game = nullptr;
  Color color = Color::black;  ///< GTP may ask for a move out of turn.
  std::optional<Komi> komi;    ///< Empty for the rule set's.
  int handicap = 0;
  std::uint64_t number = 0;  ///< Tells the game from the others of its run.
  std::uint64_t seed = 0;    ///< The game's own.
  int played = 0;            ///< The moves that the players have made since the start position.
  bool cleans_up = false;    ///< The player must neither resign nor pass while dead stones remain.
  const os::Deadline* deadline = nullptr;  ///< Null if there is no clock.
};

}  // namespace hoshi::detail::search
