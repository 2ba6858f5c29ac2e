// What the checks share while they test one engine.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "conform/capabilities.hpp"
#include "conform/engine_under_test.hpp"
#include "core/progress.hpp"
#include "core/random.hpp"

namespace hoshi::detail::conform {

/// Findings by their kind of fault.
using Findings = std::map<std::string, Finding>;

class Session {
 public:
  Session(gtp::Connection& connection, const ConformOptions& given, Progress& progress)
      : options(given), engine(connection, given), progress_(progress) {}

  /// Begins a check, which has this share of the time.
  void begin(ConformCheck check, double share);
  /// Gives the check its whole time from now, so that slow fixed games leave some for random ones.
  void start_clock();
  /// Says why the check cannot be made.
  void give_up(std::string reason) { report.untested[check_] = std::move(reason); }
  /// Counts a game of the check. A random one counts towards its limits.
  void count_game(BoardSize size, bool is_random);
  /// Counts a trial that crashed or hung. A check ends after too many restarts.
  void count_restart(const Trial& trial);

  bool is_stopped() const { return !progress_.poll(); }
  /// Whether not even a fixed game may be played.
  bool must_stop() const { return is_stopped() || restart_cost_ >= restart_budget; }
  bool has_reached_a_limit() const { return share_of_limit() >= 1; }
  const os::Deadline& deadline() const { return deadline_; }
  /// Half the time of the check, from now.
  os::Deadline time_to_shrink() const;

  /// Plays `fixed` games that no seed changes, and then random ones. `play(index, random)` returns
  /// the trial of one; those that are always faults are collected.
  Findings search(int fixed, const std::function<Trial(std::size_t, Random&)>& play);

  ConformCheck check() const { return check_; }

  const ConformOptions& options;
  EngineUnderTest engine;
  Capabilities capabilities;
  ConformReport report;
  std::vector<Fault> faults;  ///< They go into the report at the end, when the rules are known.

 private:
  static constexpr int restart_budget = 12;

  double share_of_limit() const;

  Progress& progress_;
  ConformCheck check_ = ConformCheck::ko;
  double share_ = 0;
  double share_done_ = 0;
  os::Deadline deadline_;
  std::uint64_t random_games_ = 0;
  int restart_cost_ = 0;
};

// Each check tests the engine, and adds what it learns to the report.
void check_ko(Session& session);
void check_captures(Session& session);
void check_undo(Session& session);
void check_scoring(Session& session);
void check_handicap(Session& session);

}  // namespace hoshi::detail::conform
