// Tests which rules a Go program follows, and where it departs from them. See
// docs/reference/conform.md.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hoshi/handicap.hpp"
#include "hoshi/progress.hpp"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"

namespace hoshi {

enum class ConformCheck : std::uint8_t { ko, captures, undo, scoring, handicap };

std::string_view name(ConformCheck check);
/// Reads names with commas between them. The result is in the order of the enumerators.
Result<std::vector<ConformCheck>> parse_conform_checks(std::string_view text);

/// The GTP command by which an engine is asked about a move.
enum class Probe : std::uint8_t { is_legal, play, genmove };

std::string_view name(Probe probe);
Result<Probe> parse_probe(std::string_view text);

/// The options that decide the score of a settled position. An empty option is not known.
struct ScoringRules {
  std::optional<Counting> counting;  ///< Area or territory.
  std::optional<Tax> tax;            ///< Never `by_counting`.
  std::optional<Compensation> compensation;
  std::optional<bool> button;

  static ScoringRules of(const Rules& rules);
};

struct ConformOptions {
  std::vector<ConformCheck> checks{ConformCheck::ko, ConformCheck::captures, ConformCheck::undo,
                                   ConformCheck::scoring, ConformCheck::handicap};

  /// The engine is held to the rules that are given here. The others are inferred.
  std::optional<KoRule> ko;
  std::optional<SuicideRule> suicide;
  std::optional<bool> basic_ko;
  std::optional<bool> repetition_ends_game;
  ScoringRules scoring;
  std::optional<Placement> placement;

  std::optional<Probe> probe;     ///< Empty for the first command that enforces a rule.
  std::optional<BoardSize> size;  ///< Empty for several boards.

  /// Each check plays its fixed games, and then random ones up to the first of these limits: its
  /// share of the time, or that many games. Shrinking gets up to half the time again.
  std::optional<std::chrono::duration<double>> time = std::chrono::seconds(10);
  std::optional<std::uint64_t> games;
  std::chrono::duration<double> timeout{5};  ///< The time for one response.
  std::uint64_t seed = 1;

  ProgressCallback on_progress;  ///< Counts hundredths of the search.
  /// Puts a GTP command, its bare name or a list of vertices into the words of an engine whose
  /// author never sees GTP. It returns an empty text for a command that has no counterpart.
  std::function<std::string(std::string_view gtp, int side)> spell;
};

/// One way in which an engine is wrong, with a shrunk game that shows it.
struct ConformFault {
  ConformCheck check = ConformCheck::ko;
  std::string kind;     ///< Such as "accepts-ko".
  std::string message;  ///< What the engine did, and what the rules say.
  std::string cause;    ///< The mistake that fits all the engine's answers, if one does.
  /// The number of positions or moves, if the cause is a history that is too small.
  std::optional<int> history;
  std::uint64_t games = 0;  ///< How many games went wrong in this way.
  std::size_t moves = 0;    ///< The length of the example.
  /// Whether a new process went wrong on the example too; empty if that was not tried.
  std::optional<bool> reproduced;

  std::string text;       ///< The message, the moves and a diagram, for a terminal.
  std::string sgf;        ///< The example, whose last move is the one in question.
  std::string gtp;        ///< The commands that show the fault.
  std::string setup_sgf;  ///< The file that `gtp` loads as setup.sgf; empty if it loads none.
};

struct ConformReport {
  struct Legality {
    KoRule ko;
    SuicideRule suicide;
    bool basic_ko;
  };

  std::string engine;   ///< The engine's name and version.
  std::string summary;  ///< The engine, its rules and what was tried, for a terminal.
  std::vector<ConformFault> faults;
  std::vector<std::string> notes;
  std::map<ConformCheck, std::string> untested;  ///< Why a check could not be made.
  bool interrupted = false;

  /// The rules as given or inferred; empty if the engine judged no move on which rules disagree.
  std::optional<Legality> rules;
  std::vector<Legality> also_fits;  ///< Other rules that fit the answers just as well.
  bool repetition_ends_game = false;
  ScoringRules scoring;
  std::optional<Placement> placement;

  std::map<ConformCheck, std::uint64_t> games_by_check;
  std::uint64_t fixed_games = 0;
  std::uint64_t games = 0;  ///< The random games.
  std::vector<BoardSize> sizes;
  std::optional<Probe> probe;
  std::uint64_t probes = 0;  ///< How many moves the engine was asked about.
  int longest_cycle = 0;
  int longest_cycle_refused = 0;
};

/// Tests a GTP program. The `command` is its name and arguments, and no shell is used. Fails if the
/// options are bad, or if the program cannot be started or allows none of the checks.
Result<ConformReport> conform(const std::vector<std::string>& command,
                              const ConformOptions& options = {});

/// What an engine in this process says to one GTP command.
struct EngineAnswer {
  /// `success` and `failure` are GTP's "=" and "?". A `crash` or a `hang` is reported as a fault.
  enum class Kind : std::uint8_t { success, failure, crash, hang };

  Kind kind = Kind::success;
  std::string text;
};

/// Answers one line of GTP. It has to keep to the timeout by itself, or to ignore it.
using InProcessEngine =
    std::function<EngineAnswer(std::string_view command, std::chrono::duration<double> timeout)>;

/// Tests an engine on the calling thread. A BadResult that it throws becomes the error of this
/// call, and any other exception is passed on.
Result<ConformReport> conform(const InProcessEngine& engine, const ConformOptions& options = {});

/// Writes JUnit XML with a test case for each fault and each other check. A check that could not
/// be made is skipped, and an interruption is an error.
std::string to_junit(const ConformReport& report);
/// The report of a run that failed before it had one.
std::string to_junit(const Error& error);
/// Whether a file that begins with `head` was written by to_junit().
bool is_junit_report(std::string_view head);

}  // namespace hoshi
