// The result, score and ownership that a position is to teach.
#pragma once

#include <span>
#include <vector>

#include "play/selfplay/games.hpp"

namespace hoshi::detail::selfplay {

/// From Black's side. What a void ending leaves unknown is NaN or empty.
struct Label {
  int move = 0;  ///< How many moves came before the position.
  float result = dataset::unknown;
  float score = dataset::unknown;
  std::vector<float> ownership;  ///< By area, in reading order.
  std::uint8_t estimated = 0;    ///< The bits of dataset::Estimated.
};

/// For each game, the labels of the positions that are kept: from its own end, or from the job's
/// label playouts or network.
std::vector<std::vector<Label>> label_games(const SelfplayJob& job,
                                            std::span<const play::RefereedGame> games,
                                            Progress& progress);

}  // namespace hoshi::detail::selfplay
