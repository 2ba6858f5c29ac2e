// A GTP program as a player.
#pragma once

#include "play/player.hpp"

namespace hoshi::detail::play {

/// Each game has a process to itself, which keeps running for a later game unless it forfeits.
std::unique_ptr<Player> make_program(const ProgramPlayer& options, int threads, Progress& progress);

}  // namespace hoshi::detail::play
