// The streams: the numbered rules that turn a key into a game. A released stream never changes.
#pragma once

#include <cstdint>
#include <vector>

#include "hoshi/playout.hpp"
#include "hoshi_kernels/kernels.hpp"
#include "reference/game.hpp"

namespace hoshi::detail::playout {

/// A stream that is no longer played has neither function, but its stored parts still merge.
struct Stream {
  int number;
  PlayoutPolicy policy;
  void (*play_on_kernel)(const kernels::Table& table, const kernels::Settings& settings,
                         kernels::JobSource& source);
  std::vector<Move> (*play_on_reference)(reference::Game& game, std::uint64_t key, int max_moves);
};

/// The stream that the options name, or else the fastest for their policy and board.
Result<const Stream*> stream_of(const PlayoutOptions& options);

}  // namespace hoshi::detail::playout
