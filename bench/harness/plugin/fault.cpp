#include "harness/plugin/fault.hpp"

#include <fmt/format.h>

#include <utility>

#include "hoshi/sgf.hpp"

namespace hoshi::bench {

PluginFault fault_in(const detail::ko::MoveSequence& line, KoRule ko, std::string function,
                     std::string description) {
  description = fmt::format("on {}, {}", to_string(line.size), description);
  const Record record{.size = line.size,
                      .rules = Rules{.ko = ko},
                      .komi = Komi(),
                      .setup = line.setup,
                      .moves = line.moves,
                      .comment = fmt::format("The kernel's {}(): {}.", function, description)};
  return {std::move(function), std::move(description), to_sgf(record)};
}

}  // namespace hoshi::bench
