// What GTP asks about the end of a game.
#pragma once

#include <optional>
#include <string>

#include "hoshi/game.hpp"
#include "hoshi/network.hpp"

namespace hoshi::detail::gtp {

/// Every stone is in exactly one of these.
struct FinalStatus {
  PointSet alive;
  PointSet seki;
  PointSet dead;
};

/// By the network's estimate, unless the rules count the board as it stands.
PointSet dead_stones(const Game& game, const Network& network);

FinalStatus final_status(const Game& game, const Network& network);

/// Such as "B+3.5". GTP allows any `komi`; without one the rule set's counts.
std::string final_score(const Game& game, std::optional<double> komi, int handicap,
                        const Network& network);

}  // namespace hoshi::detail::gtp
