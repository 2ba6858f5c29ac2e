// Finding out how an engine can be tested.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "conform/engine_under_test.hpp"

namespace hoshi::detail::conform {

struct Capabilities {
  /// The sides of the boards that the engine was seen to play on, from the smallest.
  std::vector<int> sides;
  /// The first command that enforces a rule, if any does.
  std::optional<Probe> probe;
  bool plays_on_after_two_passes = true;
  /// The number of moves after which the engine was seen to end any game, by side of the board.
  std::map<int, std::size_t> move_limits;
  /// What a user should know about these findings, one line each.
  std::vector<std::string> notes;

  /// The probe for a question of legality; under `genmove`, the little that `play` enforces.
  Probe direct_probe() const { return probe == Probe::is_legal ? Probe::is_legal : Probe::play; }
  /// The smallest board that the engine takes with at least this side, if there is one.
  std::optional<BoardSize> smallest_board(int side) const;
};

/// Runs a line on the engine, as EngineUnderTest::run() does.
using Runner = std::function<Trial(const MoveSequence&, Probe)>;

/// Tries a few plain games through `run`, and disables those setup commands that do
/// not work. A `side` or `probe` that is given is the only one tried.
Capabilities discover_capabilities(EngineUnderTest& engine, const Runner& run,
                                   std::optional<int> side, std::optional<Probe> probe);

/// Whether the engine can be led through a line, if it takes the board.
bool can_run(const EngineUnderTest& engine, const Capabilities& capabilities,
             const MoveSequence& line);

}  // namespace hoshi::detail::conform
