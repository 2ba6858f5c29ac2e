#pragma once

#include <span>

#include "hoshi/record.hpp"
#include "playout/played_game.hpp"

namespace hoshi::detail::playout {

/// The terms and the opening of a game, followed by `moves`.
Record record_of(const PlayoutConfig& plan, std::uint64_t number, std::span<const Move> moves);

/// A whole game with its result. Its moves must have been kept.
Record record_of(const PlayoutConfig& plan, const PlayedGame& game);

}  // namespace hoshi::detail::playout
