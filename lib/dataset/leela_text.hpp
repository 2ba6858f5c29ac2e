// The text of Leela Zero's training chunks.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "hoshi/color.hpp"
#include "hoshi/point.hpp"

namespace hoshi::detail::dataset {

/// The bytes of a packed 19×19 plane.
inline constexpr std::size_t leela_plane_bytes = (BoardSize().points() + 7) / 8;

/// Appends the 19 lines of a position in the leela-zero layout, whose planes are packed one by one.
void append_leela_text(std::string& text, std::span<const std::uint8_t> planes, Color to_move,
                       std::span<const float> policy, bool mover_won);

}  // namespace hoshi::detail::dataset
