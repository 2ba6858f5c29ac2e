// Finds empty points on which neither player of a uniform playout can ever play again.
//
// Any rule that never retires a point too early gives uniform games. Only their speed, and which
// game a key stands for in stream 3, depend on this one.
#pragma once

#include <array>
#include <cstdint>

#include "reference/grid.hpp"

namespace hoshi::reference {

class Retirement {
 public:
  /// Takes note of a point that was drawn and refused, and says whether it retires.
  bool retires(const Grid& grid, int index);
  /// Takes note of a stone.
  void forget(int index) { marks_[index] = Mark::none; }

 private:
  /// What is known of an empty point that one player encloses.
  enum class Mark : std::uint8_t {
    none,
    half_sealed,  ///< One doubtful corner fewer would make it an eye for good.
    sealed,       ///< The enemy can play here only by capturing all the stones around it.
    retired,      ///< It is an eye for good, of chains that cannot die.
  };

  /// Whether the chain on a cell touches a retired point, or two sealed ones.
  bool is_immortal(const Grid& grid, int stone) const;

  std::array<Mark, Grid::max_cells> marks_{};
};

/// The colour of all the stones beside a cell, or `empty` if it has another neighbour.
Cell enclosed_by(const Grid& grid, int index);

}  // namespace hoshi::reference
