// The benchmarks of one board at a time. hoshi's and a plug-in's run through the same C interface,
// so that both pay for the same calls.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "harness/cases/inputs.hpp"
#include "harness/timing.hpp"
#include "hoshi/kernel.h"

namespace hoshi::bench {

enum class BoardWork : std::uint8_t {
  copy,
  play,
  play_undo,
  legal_moves,
  lead,
  perft,
  // hoshi's contenders in these two need no C interface.
  replay,
  playout
};
inline constexpr std::array board_works{
    BoardWork::copy, BoardWork::play,  BoardWork::play_undo, BoardWork::legal_moves,
    BoardWork::lead, BoardWork::perft, BoardWork::replay,    BoardWork::playout};

/// Returns a name such as "board/copy", or under superko "superko-board/copy".
std::string work_name(BoardWork work, KoRule ko);
std::string unit_of(BoardWork work);

/// The size must be square.
TimedRun timed_board(const hoshi_board& functions, BoardWork work, const Inputs& inputs);

Rules rules_of(const hoshi_board& functions);

inline std::int16_t number_of(const Move& move, BoardSize size) {
  return static_cast<std::int16_t>(move.point ? size.index(*move.point) : HOSHI_PASS);
}

using BoardHandle = std::unique_ptr<void, void (*)(void*)>;

/// A board after some legal moves.
BoardHandle new_board(const hoshi_board& functions, BoardSize size,
                      std::span<const Move> moves = {});

/// What legal_moves() lists. An error says why that is no set of points.
Result<PointSet> listed_moves(const hoshi_board& functions, const void* board, BoardSize size);

/// Counts the ways to play two moves, passes among them, with the best functions that a board has.
class BoardPerft {
 public:
  static constexpr int depth = 2;

  BoardPerft(const hoshi_board& functions, BoardSize size)
      : functions_(functions),
        size_(size),
        scratch_{new_board(functions, size), new_board(functions, size)} {}

  std::size_t operator()(void* board, int moves_left = depth) const;

 private:
  hoshi_board functions_;
  BoardSize size_;
  std::array<BoardHandle, depth> scratch_;
};

}  // namespace hoshi::bench
