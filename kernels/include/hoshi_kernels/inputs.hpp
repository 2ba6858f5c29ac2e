// The contract of the kernels that find the costly planes of KataGo's inputs. Like kernels.hpp, it
// holds no inline function.
#pragma once

#include "hoshi_kernels/stepping.hpp"

namespace hoshi::kernels {

struct Ladders {
  Plane stones;  ///< The chains of either colour, with one or two liberties, that a ladder takes.
  Plane moves;   ///< The ataris with which the player to move starts a ladder that works.
};

/// The entry points of one back end. They read the stones, the player to move, `ko` and `at_most`.
struct InputTable {
  void (*read_ladders)(Shape shape, const TreePosition& position, Ladders& ladders);
  /// Finds each side's area, in which stones inside pass-alive territory are dead. With
  /// `seki_tax`, a group that touches a neutral point or is in atari keeps only its stones.
  void (*find_areas)(Shape shape, const TreePosition& position, bool multi_stone_suicide,
                     bool seki_tax, Planes& areas);
};

}  // namespace hoshi::kernels
