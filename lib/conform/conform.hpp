// Tests which rules a Go program follows, and where it departs from them. See
// docs/reference/conform.md.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "conform/outcome.hpp"
#include "gtp/client.hpp"
#include "hoshi/handicap.hpp"

namespace hoshi::detail::conform {

enum class Check : std::uint8_t { ko, captures, undo, scoring, handicap };
inline constexpr std::array all_checks{Check::ko, Check::captures, Check::undo, Check::scoring,
                                       Check::handicap};

std::string_view name(Check check);
/// Reads names with commas between them. The result is in the order of all_checks.
Result<std::vector<Check>> parse_checks(std::string_view text);

/// The options that decide the score of a settled position. One that is empty is not known.
struct ScoringRules {
  std::optional<Counting> counting;  ///< Area or territory.
  std::optional<Tax> tax;            ///< Never `by_counting`.
  std::optional<Compensation> compensation;
  std::optional<bool> button;

  static ScoringRules of(const Rules& rules);
};

struct Options {
  std::vector<Check> checks{all_checks.begin(), all_checks.end()};

  /// What is not given is inferred.
  std::optional<KoRule> ko;
  std::optional<SuicideRule> suicide;
  std::optional<bool> basic_ko;
  std::optional<bool> repetition_ends_game;
  ScoringRules scoring;
  std::optional<Placement> placement;
  std::optional<Probe> probe;
  std::optional<BoardSize> size;

  /// Each check plays its fixed games, and then random ones up to the first of these limits: its
  /// share of the time, or that many games. Shrinking gets up to half the time again.
  std::optional<os::Seconds> time = os::Seconds(10);
  std::optional<std::uint64_t> games;
  os::Seconds timeout{5};  ///< For one response.
  std::uint64_t seed = 1;

  /// Asked many times a second. Once it is true, the report holds what was found so far.
  std::function<bool()> cancelled;
  /// Called after each game with the share of the search that is done.
  std::function<void(double)> on_progress;
};

/// The games that went wrong in one way, with an example that is shrunk.
struct Fault : Finding {
  std::string kind;
  Check check = Check::ko;
  /// Whether a new process went wrong on the example too; empty if that was not tried.
  std::optional<bool> is_reproduced;
};

struct Report {
  std::string engine;  ///< Its name and version.
  std::map<Check, std::uint64_t> games_by_check;
  std::map<Check, std::string> untested;  ///< With the reason.
  std::optional<Probe> probe;
  std::vector<BoardSize> sizes;

  /// As given or inferred; empty if the engine never judged a move on which rules disagree.
  std::optional<MoveRules> rules;
  std::vector<MoveRules> also_fits;  ///< Other rules that fit the answers just as well.
  bool repetition_ends_game = false;
  ScoringRules scoring;
  std::optional<Placement> placement;
  bool is_ko_given = false;
  bool is_suicide_given = false;

  std::uint64_t fixed_games = 0;
  std::uint64_t games = 0;  ///< The random ones.
  std::uint64_t probes = 0;
  int longest_cycle = 0;
  int longest_cycle_refused = 0;
  bool is_interrupted = false;
  std::vector<std::string> notes;
  std::vector<Fault> faults;
};

/// Fails if the options are bad, or the engine cannot be started or allows none of the checks.
Result<Report> test_engine(gtp::Connection& connection, const Options& options);

}  // namespace hoshi::detail::conform
