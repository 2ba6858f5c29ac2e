// A search's leaves as an evaluator reads them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "hoshi/evaluator.hpp"
#include "hoshi/symmetry.hpp"
#include "search/gumbel_tree.hpp"

namespace hoshi::detail::search {

/// Replaces `leaves` by those of the tree, and reuses their memory.
void encode_leaves(GumbelTree& tree, Layout layout, Leaves& leaves);

/// Hashes all that an evaluator sees of one row.
std::uint64_t hash_row(const Leaves& leaves, std::size_t row, std::uint64_t seed);

void append_row(const Leaves& from, std::size_t row, Leaves& to);

/// Turns the planes and the mask of one row by a symmetry that keeps the board's shape.
void turn_row(Leaves& leaves, std::size_t row, Layout layout, Symmetry symmetry);

/// Takes the logits or the ownership of a row that was so turned back to its first orientation.
std::vector<float> turned_back(std::span<const float> answer, BoardSize size, Symmetry symmetry);

/// One of the `count` rows of an array.
template <class Values>
auto row_of(Values& values, std::size_t count, std::size_t row) {
  const std::size_t width = values.size() / count;
  return std::span(values).subspan(row * width, width);
}

}  // namespace hoshi::detail::search
