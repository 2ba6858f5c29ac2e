// The report of a wrong answer, crash or hang of a plug-in.
#pragma once

#include <string>

#include "hoshi/rules.hpp"
#include "ko/move_sequence.hpp"

namespace hoshi::bench {

/// Something that a plug-in does wrong.
struct PluginFault {
  std::string function;  ///< As hoshi/kernel.h names it.
  std::string description;
  std::string sgf;  ///< Empty if no one game or position shows it.
};

/// A fault whose SGF holds the line, with the description as its comment.
PluginFault fault_in(const detail::ko::MoveSequence& line, KoRule ko, std::string function,
                     std::string description);

}  // namespace hoshi::bench
