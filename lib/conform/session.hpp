// What the checks share while they test one engine.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "conform/capabilities.hpp"
#include "conform/conform.hpp"
#include "conform/engine_under_test.hpp"
#include "core/random.hpp"

namespace hoshi::detail::conform {

/// By kind of fault.
using Findings = std::map<std::string, Finding>;

class Session {
 public:
  Session(gtp::Connection& connection, const Options& given)
      : options(given), engine(connection, given.timeout) {}

  /// Begins a check, which has this share of the time.
  void begin(Check check, double share);
  /// Says why the check cannot be made.
  void give_up(std::string reason) { report.untested[check_] = std::move(reason); }
  /// Books a game of the check. A random one counts towards its limits.
  void count_game(BoardSize size, bool is_random);
  /// Charges a crash or a hang to the check, which ends after too many.
  void charge(const Outcome& outcome);

  bool is_cancelled() const { return options.cancelled && options.cancelled(); }
  /// Whether not even a fixed game may be played.
  bool must_stop() const { return is_cancelled() || restart_cost_ >= restart_budget; }
  bool has_reached_a_limit() const { return progress() >= 1; }
  const os::Deadline& deadline() const { return deadline_; }
  /// Half the time of the check, from now.
  os::Deadline time_to_shrink() const;

  /// Plays `fixed` games that no seed changes, and then random ones. `play(index, random)` returns
  /// the outcome of one; those that are always faults are collected.
  Findings search(int fixed, const std::function<Outcome(std::size_t, Random&)>& play);

  Check check() const { return check_; }

  const Options& options;
  EngineUnderTest engine;
  Capabilities capabilities;
  Report report;

 private:
  static constexpr int restart_budget = 12;

  double progress() const;

  Check check_ = Check::ko;
  double share_ = 0;
  double share_done_ = 0;
  os::Deadline deadline_;
  std::uint64_t random_games_ = 0;
  int restart_cost_ = 0;
};

// Each tests the engine, and adds what it learns to the report.
void check_ko(Session& session);
void check_captures(Session& session);
void check_undo(Session& session);
void check_scoring(Session& session);
void check_handicap(Session& session);

}  // namespace hoshi::detail::conform
