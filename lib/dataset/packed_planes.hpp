// Packs the planes of a game's positions into bits. From one of a player's turns to the next, only
// a few dozen elements change. So those are flipped, wherever a layout, an orientation and the
// padding put them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "dataset/plan.hpp"
#include "hoshi/symmetry.hpp"

namespace hoshi::detail::dataset {

class PackedPlanes {
 public:
  /// The board has this `size`, and lies in the first rows and columns of the encoding's frame.
  PackedPlanes(const Encoding& encoding, BoardSize size, Symmetry symmetry = {});

  /// Returns the action in the frame for an action of the layout on the board.
  int place_of(int action) const { return places_[action]; }

  /// Flips some elements of the mover's last row, which at first is zeros, and returns that row.
  std::span<const std::uint8_t> flip(Color mover, std::span<const std::uint32_t> elements);

 private:
  std::vector<int> places_;
  std::vector<std::uint16_t> bits_;  // Where each element goes.
  ByColor<std::vector<std::uint8_t>> rows_;
};

/// Returns the length of a row of PackedPlanes. Only the format npz packs across planes.
std::size_t packed_bytes(const Encoding& encoding);

/// Tells in which bytes a row differs from its mover's last one, or else from zeros.
class RowChanges {
 public:
  /// Takes the row, and leaves another of the same length in its place.
  std::span<const std::uint32_t> advance(Color mover, std::vector<std::uint8_t>& row);

 private:
  ByColor<std::vector<std::uint8_t>> last_;
  std::vector<std::uint32_t> changes_;
};

}  // namespace hoshi::detail::dataset
