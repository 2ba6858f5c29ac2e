// The inputs of KataGo's networks, version 7, outside its cleanup phases.
// docs/reference/network.md lists them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "hoshi/batch.hpp"
#include "hoshi_kernels/inputs.hpp"

namespace hoshi::detail::batch {

/// What a network reads of one position, for the player to move.
struct KatagoInputs {
  /// The first plane of each kind.
  enum Plane : std::uint8_t {
    on_board = 0,
    stones = 1,
    liberties = 3,
    banned = 6,
    recent_moves = 9,
    laddered = 14,
    ladder_moves = 17,
    areas = 18,
  };

  std::array<PointSet, katago_plane_count> planes;
  std::array<float, global_feature_count> globals{};

  /// Returns what the mover gets, with all that KataGo adds to the komi.
  float komi() const;
  /// Returns the stones that a ladder takes, which the next two positions show again.
  const PointSet& ladders() const { return planes[laddered]; }
};

/// What a position does not say about its game.
struct GameTerms {
  BoardSize size;
  Rules rules;
  Komi komi;
  int handicap = 0;
  Backend backend = Backend::automatic;  ///< It must be available, and not the reference.
};

/// The ladders() of the positions before, for a caller that has kept them. A null one is read anew.
struct EarlierLadders {
  const PointSet* one_move_ago = nullptr;
  const PointSet* two_moves_ago = nullptr;
  kernels::LadderMemory* memory = nullptr;  ///< For a caller that goes through a game in order.
};

KatagoInputs katago_inputs(const kernels::TreePosition& position, const GameTerms& terms,
                           EarlierLadders earlier = {});
/// The same for a node or a game of a batch, whose positions keep their ladders.
KatagoInputs katago_inputs(const BatchNode& node, const GameTerms& terms,
                           kernels::LadderMemory* memory = nullptr);
KatagoInputs katago_inputs(const GameBatch& batch, std::size_t index);
/// Returns the `globals` alone, which take no reading.
std::array<float, global_feature_count> katago_globals(const GameBatch& batch, std::size_t index);

/// Writes a byte, 0 or 1, for each point of each plane.
void write_planes(const KatagoInputs& inputs, BoardSize size, std::span<std::uint8_t> out);

}  // namespace hoshi::detail::batch
