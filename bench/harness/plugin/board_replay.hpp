// Builds replay() from the functions of a single board, so that the checks of replay() test them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "hoshi/kernel.h"

namespace hoshi::bench {

/// The function on which the answer to a line's last move depends, beside play().
enum class BoardFunction : std::uint8_t { play, copy, undo, legal_moves };
inline constexpr std::array board_functions{BoardFunction::play, BoardFunction::copy,
                                            BoardFunction::undo, BoardFunction::legal_moves};

std::string_view name(BoardFunction function);

/// A kernel with replay() alone. It holds until the next call in this process.
hoshi_kernel replay_through(const hoshi_board& functions, BoardFunction tested);

}  // namespace hoshi::bench
