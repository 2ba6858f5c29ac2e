// Checks games that a kernel played against the reference.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "playout/played_game.hpp"

namespace hoshi::detail::playout {

/// Compares every move, the final board, the prisoners and the count with the reference's game of
/// the same number.
std::optional<Mismatch> verify(const PlayoutConfig& config, const FinishedPlayout& game,
                               const FinishedPlayout& expected);

/// Checks that every chain of the final board has a liberty, and recounts it on the reference.
std::optional<Mismatch> verify_score(const PlayoutConfig& config, const FinishedPlayout& game);

/// A mismatch in a game, with a record of those `moves` that SGF can hold.
Mismatch mismatch_of(const PlayoutConfig& config, std::uint64_t number,
                     const std::string& description, std::span<const Move> moves = {});

}  // namespace hoshi::detail::playout
