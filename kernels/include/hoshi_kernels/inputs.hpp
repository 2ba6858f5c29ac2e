// The contract of the kernels that find the costly planes of KataGo's inputs, and the changes from
// one row of training data to another. Like kernels.hpp, it holds no inline function.
#pragma once

#include "hoshi_kernels/stepping.hpp"

namespace hoshi::kernels {

struct Ladders {
  Plane stones;  ///< The chains of either colour, with one or two liberties, that a ladder takes.
  Plane moves;   ///< The ataris with which the player to move starts a ladder that works.
};

/// The ladders of the last position that was read with it, of which most still hold a move later.
/// It begins as zeros, serves one back end and shape, and changes no result.
struct alignas(64) LadderMemory {
  unsigned char bytes[16 << 10];
};

/// The entry points of one back end. Of a position they read the stones, the player to move, `ko`
/// and `at_most`.
struct InputTable {
  /// The `memory` may be null.
  void (*read_ladders)(Shape shape, const TreePosition& position, Ladders& ladders,
                       LadderMemory* memory);
  /// Finds each side's area, in which stones inside pass-alive territory are dead. With
  /// `seki_tax`, a group that touches a neutral point or is in atari keeps only its stones.
  void (*find_areas)(Shape shape, const TreePosition& position, bool multi_stone_suicide,
                     bool seki_tax, Planes& areas);
  /// Lists the places where two rows differ, in rising order, and returns the end of the list.
  /// There must be room for `size` places.
  std::uint32_t* (*find_differences)(const std::uint8_t* a, const std::uint8_t* b, std::size_t size,
                                     std::uint32_t* found);
};

}  // namespace hoshi::kernels
