// The text of Leela Zero's training chunks.
#pragma once

#include <span>
#include <string>

#include "data/bit_planes.hpp"

namespace hoshi::detail {

/// Appends the 19 lines of a 19×19 position, whose planes and policy are in the leela-zero layout.
void append_leela_text(std::string& text, const BitPlanes& planes, Color to_move,
                       std::span<const float> policy, bool mover_won);

}  // namespace hoshi::detail
