// Zobrist hashing, the same for Board, Game and GameBatch.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/random.hpp"
#include "hoshi/point_set.hpp"

namespace hoshi::detail::board {

/// The index of a key is twice the point's number in a grid with a border, plus the colour.
inline constexpr auto zobrist_keys = [] {
  std::array<std::uint64_t, 2 * (max_side + 2) * (max_side + 1)> table{};
  Random random(0);
  for (std::uint64_t& entry : table) entry = random.next();
  return table;
}();

inline std::uint64_t hash_of(const Stones& stones) {
  std::uint64_t hash = 0;
  for (const Color color : {Color::black, Color::white}) {
    for (const Point point : stones[color]) {
      const int cell = (point.row() + 1) * (max_side + 1) + point.column() + 1;
      hash ^= zobrist_keys[2 * cell + static_cast<int>(color)];
    }
  }
  return hash;
}

/// What the player to move and the ko ban add to the hash of the stones.
inline std::uint64_t hash_of_turn(BoardSize size, Color to_move, std::optional<Point> ko) {
  return mix(2 * (ko ? 1 + size.index(*ko) : 0) + static_cast<int>(to_move));
}

}  // namespace hoshi::detail::board
