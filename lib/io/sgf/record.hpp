// Turns an SGF game tree into a Record.
#pragma once

#include "hoshi/record.hpp"
#include "io/sgf/syntax.hpp"

namespace hoshi::detail::io {

inline constexpr std::size_t max_sgf_moves = 100'000;  ///< An edit counts as a move.

/// Reads a tree as a game of Go. An error has the line and column of the bad value.
Result<Record> to_record(const SgfTree& tree);

}  // namespace hoshi::detail::io
