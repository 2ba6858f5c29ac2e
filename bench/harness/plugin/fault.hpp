#pragma once

#include <string>

#include "board/move_sequence.hpp"
#include "hoshi/rules.hpp"

namespace hoshi::bench {

/// Something that a guest does wrong.
struct GuestFault {
  std::string function;  ///< As hoshi/kernel.h names it.
  std::string description;
  std::string sgf;  ///< Empty if no one game or position shows it.
};

/// A fault whose SGF holds the line, with the description as its comment.
GuestFault fault_in(const detail::board::MoveSequence& line, KoRule ko, std::string function,
                    std::string description);

}  // namespace hoshi::bench
