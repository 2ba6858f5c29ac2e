// A plug-in as an engine that hoshi::conform() tests.
#pragma once

#include <string>

#include "harness/timing.hpp"
#include "hoshi/conform.hpp"

namespace hoshi::bench {

struct PluginEngine {
  /// Answers GTP from a child process, which starts anew after a crash or a hang.
  InProcessEngine engine;
  // The rules that the plug-in states.
  KoRule ko;
  SuicideRule suicide;
  /// How to ask about a move. A legal_moves() that is there has to be right, however `play`
  /// answers.
  Probe probe;
};

/// Fails for a file that does not load within the timeout, or that cannot play a given move.
Result<PluginEngine> plugin_engine(const std::string& path, Seconds timeout);

}  // namespace hoshi::bench
