// A search's leaves as an evaluator reads them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "hoshi/evaluator.hpp"
#include "hoshi/symmetry.hpp"
#include "search/gumbel_tree.hpp"

namespace hoshi::detail::search {

/// One row of Leaves, packed so that it is quick to hash, to turn and to copy.
struct Leaf {
  BoardSize size;
  /// Each byte has one point of eight planes. The plane after the layout's last is the legal mask.
  std::vector<std::uint8_t> bits;
  std::array<float, global_feature_count> globals{};
  float komi = 0;
  int handicap = 0;

  std::uint64_t game = 0;  ///< Its number, for errors.
  std::uint64_t key = 0;   ///< A hash of the seed and of all that an evaluator sees, unturned.
  Symmetry symmetry;       ///< By which `bits` were turned.
};

/// With `random_orientation`, the key decides the symmetry. So a position has one answer for every
/// game that asks, and no game depends on what a cache holds.
Leaf encode_leaf(GumbelTree& tree, std::size_t index, const GumbelOptions& options);

/// Makes `rows` rows from leaves of one size. Any extra rows repeat the last leaf.
Leaves unpack_leaves(std::span<const Leaf> leaves, std::size_t rows, Layout layout);

/// Takes the logits or the ownership of a turned leaf back to its first orientation.
std::vector<float> turned_back(std::span<const float> answer, BoardSize size, Symmetry symmetry);

}  // namespace hoshi::detail::search
