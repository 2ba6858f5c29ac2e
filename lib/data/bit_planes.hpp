// A position's planes as words, which can be turned and packed without visiting each point.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "data/planes.hpp"

namespace hoshi::detail {

/// An orientation is a sum of these. They act on a layout's arrays, the transposition first.
inline constexpr int mirrored_columns = 1;
inline constexpr int mirrored_rows = 2;
inline constexpr int transposed = 4;

/// How many orientations keep the board's shape. They are numbered from 0.
constexpr int orientation_count(BoardSize size) { return size.is_square() ? 8 : 4; }

/// Where an action goes in an orientation.
int turned_action(int action, int orientation, BoardSize size);

/// The planes and the legal mask of a position, in the row order of a layout.
class BitPlanes {
 public:
  BitPlanes(const Position& position, Layout layout);

  void turn(int orientation);

  /// Eight elements to a byte, as np.packbits() has them.
  void pack(std::span<std::uint8_t> out) const;
  /// The same for one plane alone.
  void pack_plane(std::size_t plane, std::span<std::uint8_t> out) const;
  /// A byte for each element.
  void spread(std::span<std::uint8_t> out) const;
  /// A byte for each action.
  void spread_mask(std::span<std::uint8_t> out) const;

 private:
  static constexpr std::size_t max_planes = 18;
  /// A word for each row, with column 0 in the lowest bit.
  using Rows = std::array<std::uint32_t, 32>;
  class Bits;

  Bits elements() const;
  Bits elements_of(const Rows& rows) const;

  const LayoutTable* table_;
  BoardSize size_;
  std::array<Rows, max_planes + 1> planes_;  // The mask follows the layout's last.
};

}  // namespace hoshi::detail
