// The benchmarks of one board at a time. hoshi's and a plug-in's run through the same C interface,
// so that both pay for the same calls.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include "harness/cases/inputs.hpp"
#include "harness/timing.hpp"
#include "hoshi/kernel.h"

namespace hoshi::bench {

enum class BoardWork : std::uint8_t { copy, play, play_undo, legal_moves };
inline constexpr std::array board_works{BoardWork::copy, BoardWork::play, BoardWork::play_undo,
                                        BoardWork::legal_moves};

/// Returns a name such as "board/copy", or under superko "superko-board/copy".
std::string work_name(BoardWork work, KoRule ko);
std::string unit_of(BoardWork work);

using BoardHandle = std::unique_ptr<void, void (*)(void*)>;

inline BoardHandle new_board(const hoshi_board& functions, int side) {
  return {functions.create(side), functions.destroy};
}

/// The size must be square.
TimedRun timed_board(const hoshi_board& functions, BoardWork work, const Inputs& inputs);

}  // namespace hoshi::bench
