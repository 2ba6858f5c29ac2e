// What GTP asks about the end of a game.
#pragma once

#include <optional>
#include <string>

#include "hoshi/game.hpp"

namespace hoshi::detail::gtp {

/// Every stone is in exactly one of these.
struct FinalStatus {
  PointSet alive;
  PointSet seki;
  PointSet dead;
};

/// By estimate, unless the rules count the board as it stands.
PointSet dead_stones(const Game& game);

FinalStatus final_status(const Game& game);

/// Such as "B+3.5". GTP allows any `komi`; without one the rule set's counts.
std::string final_score(const Game& game, std::optional<double> komi, int handicap);

}  // namespace hoshi::detail::gtp
