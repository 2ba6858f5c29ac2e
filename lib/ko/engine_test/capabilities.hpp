// Finding out how an engine can be tested.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ko/engine_test/engine_under_test.hpp"

namespace hoshi::detail::ko {

struct Capabilities {
  /// The sides of the boards that it was seen to play on, from the smallest.
  std::vector<int> sides;
  /// Empty if no command enforces anything.
  std::optional<Probe> probe;
  bool plays_on_after_two_passes = true;
  /// What a user should know about these findings, one line each.
  std::vector<std::string> notes;
};

/// Runs a line on the engine, as EngineUnderTest::run() does.
using Runner = std::function<Outcome(const board::MoveSequence&, Probe)>;

/// Tries a few plain games through `run`, and disables those setup commands that do
/// not work. A `side` or `probe` that is given is the only one tried.
Capabilities discover_capabilities(EngineUnderTest& engine, const Runner& run,
                                   std::optional<int> side, std::optional<Probe> probe);

/// Whether the engine can be led through a line, if it takes the board.
bool can_run(const EngineUnderTest& engine, const Capabilities& capabilities,
             const board::MoveSequence& line);

}  // namespace hoshi::detail::ko
