// Names the kind of ko or cycle that a move closes.
#pragma once

#include <optional>
#include <span>
#include <utility>

#include "hoshi/detail/history.hpp"
#include "ko/case.hpp"

namespace hoshi::detail::ko {

/// A move and what it did.
struct PlayedMove {
  Move move;
  int captures = 0;
  bool is_suicide = false;
  std::optional<Point> ko;  ///< After a ko capture, where the captured stone stood.
};

/// The class and the JudgedCase::prefix_length of a line that ends with a stone. `history` has
/// played every step.
std::pair<KoClass, int> classify(std::span<const PlayedMove> steps, const board::History& history);

}  // namespace hoshi::detail::ko
