// Checks games that a kernel played against the reference.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "playout/played_game.hpp"

namespace hoshi::detail::playout {

/// Plays the game again on the reference, from its number alone, and compares every move, the final
/// board, the prisoners and the count.
std::optional<Mismatch> verify(const PlayoutConfig& config, const PlayedGame& game);

/// A mismatch in a game, with a record of those `moves` that SGF can hold.
Mismatch mismatch_of(const PlayoutConfig& config, std::uint64_t number,
                     const std::string& description, std::span<const Move> moves = {});

}  // namespace hoshi::detail::playout
