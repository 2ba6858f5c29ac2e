// Testing how a GTP program handles ko, superko and suicide. See docs/ko-test.md.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ko/cases/case.hpp"
#include "ko/engine_test/engine_under_test.hpp"
#include "ko/engine_test/evidence.hpp"

namespace hoshi::detail::ko {

struct EngineTestOptions {
  /// The program and its arguments.
  std::vector<std::string> command;
  /// What is not given is inferred.
  std::optional<KoRule> ko;
  std::optional<SuicideRule> suicide;
  std::optional<Probe> probe;
  std::optional<BoardSize> size;
  /// The search ends at the first of these limits; shrinking then gets up to half the time again.
  /// Without a time, the same seed puts the same questions.
  std::optional<os::Seconds> time = os::Seconds(10);
  std::optional<std::uint64_t> games;
  /// For one response.
  os::Seconds timeout{5};
  std::uint64_t seed = 1;
  /// Asked many times a second. Once it is true, the report holds what was found so far.
  std::function<bool()> cancelled;
  /// Called after each game with the share of the search that is done.
  std::function<void(double)> on_progress;
};

/// The games that went wrong in one way, with an example that is shrunk.
struct EngineFault : Finding {
  std::string kind;
  /// Whether a new process went wrong on the example too; empty if there was no time to see.
  std::optional<bool> is_reproduced;
};

struct EngineTestReport {
  std::string engine;  ///< Its name and version.
  std::optional<Probe> probe;
  std::vector<BoardSize> sizes;
  /// As given or inferred; empty if the engine never judged a move on which rules disagree.
  std::optional<MoveRules> rules;
  bool is_ko_given = false;
  bool is_suicide_given = false;
  /// Other rules that fit the answers just as well.
  std::vector<MoveRules> also_fits;
  std::uint64_t games = 0;
  std::uint64_t probes = 0;
  int longest_cycle = 0;
  int longest_cycle_refused = 0;
  std::vector<std::string> notes;
  std::vector<EngineFault> faults;
};

/// Fails if the options are bad, or the program cannot be started or offers no way to test it.
/// No process outlives the call.
Result<EngineTestReport> test_engine(const EngineTestOptions& options);

}  // namespace hoshi::detail::ko
