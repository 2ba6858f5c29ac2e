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
  /// The sides of the boards that it was seen to play on, from the smallest.
  std::vector<int> sides;
  /// Empty if no command enforces anything.
  std::optional<Probe> probe;
  bool plays_on_after_two_passes = true;
  /// By side: the number of moves at which it ends any game, where that was seen.
  std::map<int, std::size_t> move_limits;
  /// What a user should know about these findings, one line each.
  std::vector<std::string> notes;

  /// The probe for a question of legality; under `genmove`, the little that `play` enforces.
  Probe direct_probe() const { return probe == Probe::is_legal ? Probe::is_legal : Probe::play; }
  /// The smallest board that it takes with at least this side, if there is one.
  std::optional<BoardSize> smallest_board(int side) const;
};

/// Runs a line on the engine, as EngineUnderTest::run() does.
using Runner = std::function<Outcome(const MoveSequence&, Probe)>;

/// Tries a few plain games through `run`, and disables those setup commands that do
/// not work. A `side` or `probe` that is given is the only one tried.
Capabilities discover_capabilities(EngineUnderTest& engine, const Runner& run,
                                   std::optional<int> side, std::optional<Probe> probe);

/// Whether the engine can be led through a line, if it takes the board.
bool can_run(const EngineUnderTest& engine, const Capabilities& capabilities,
             const MoveSequence& line);

}  // namespace hoshi::detail::conform
