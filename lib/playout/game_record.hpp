// Playouts as records, ready for SGF.
#pragma once

#include <span>

#include "hoshi/record.hpp"
#include "playout/played_game.hpp"

namespace hoshi::detail::playout {

/// The rules, komi and start position of a game, followed by `moves`.
Record record_of(const PlayoutConfig& config, std::uint64_t number, std::span<const Move> moves);

/// A whole game with its result. Its moves must have been kept.
Record record_of(const PlayoutConfig& config, const FinishedPlayout& game);

}  // namespace hoshi::detail::playout
