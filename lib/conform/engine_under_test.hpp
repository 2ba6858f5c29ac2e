// Plays games on a GTP engine, and records how it answers.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "conform/trial.hpp"
#include "gtp/client.hpp"
#include "os/temp_file.hpp"

namespace hoshi::detail::conform {

/// The start of a line alone, as `loadsgf` gets it.
std::string setup_sgf(const MoveSequence& line);

/// An engine that crashed or hung is started again for the next game. Whatever begins a game throws
/// BadResult if the engine cannot be started.
class EngineUnderTest {
 public:
  /// An engine has this many times the timeout to start, to choose a move and to count.
  static constexpr int slow_timeout_factor = 3;

  EngineUnderTest(gtp::Connection& connection, const ConformOptions& options)
      : connection_(connection), timeout_(options.timeout), spell_(options.spell) {}

  /// Starts the engine and asks what it is and what it can do.
  Trial identify();
  const std::string& title() const { return title_; }

  /// Whether the engine has this optional command.
  bool has(const std::string& command) const { return optional_commands_.contains(command); }
  void disable(const std::string& command) { optional_commands_.erase(command); }
  /// The command that sets up the start of a line, if the engine has one.
  std::optional<std::string> setup_command(const MoveSequence& line) const;

  /// Plays a line until the engine refuses a move. Under `genmove` the engine chooses the last.
  Trial run(const MoveSequence& line, Probe probe, const os::Deadline& deadline = os::Deadline());
  /// Sets up the start of a line and calls `script`, which plays the game with the calls below.
  Trial run_script(const MoveSequence& line, const std::function<void()>& script);

  /// Once the game is concluded, nothing is sent and every command fails.
  gtp::GtpResponse send(const std::string& command, int timeout_factor = 1);
  bool play(const Move& move);
  /// Whether the engine allows a move, which it may or may not play.
  bool accepts(const Move& move, Probe probe);
  /// Sends `fixed_handicap`. From then on setup_command() knows the stones that it gave.
  std::optional<PointSet> place_handicap(int count);
  /// The first conclusion stands.
  void conclude(Answer answer, std::string detail = "");
  void conclude_wrong(std::string kind, std::string detail);
  BoardSize size() const { return trial_.line.size; }

  /// The name of a command, or a vertex of the game in progress, in the engine's own words.
  std::string called(std::string_view name) const;
  /// A whole command in the engine's own words, or else in quotes.
  std::string spelled(std::string_view command) const;
  std::string spelled(const Move& move) const { return spelled("play " + to_string(move, size())); }
  /// "it answered COMMAND with RESPONSE".
  std::string exchange_text(std::string_view command, const gtp::GtpResponse& response) const;

  /// The next game gets a new process.
  void stop() { connection_.stop(); }
  /// While this is on, the timeout is only a multiple of the slowest response so far.
  void shorten_timeout(bool is_on) { has_short_timeout_ = is_on; }

  /// How many moves the engine has been asked about.
  std::uint64_t probes() const { return probes_; }

 private:
  void begin(MoveSequence line);
  bool set_up();
  std::optional<std::string> refusal_of(const std::string& move);
  bool plays(const Move& move, Probe probe, bool is_last);
  void conclude_accepted(const Move& move, const std::string& command);
  void request_move(Color color);
  void check_in_sync();

  gtp::Connection& connection_;
  os::Seconds timeout_;
  decltype(ConformOptions::spell) spell_;
  os::Seconds slowest_response_{};
  bool has_short_timeout_ = false;
  bool is_starting_ = true;
  gtp::GtpResponse name_;
  std::string title_;
  std::set<std::string> optional_commands_;
  std::map<std::pair<int, int>, PointSet> fixed_handicaps_;  // By side and number of stones.
  os::TempFile setup_file_{".sgf"};
  std::uint64_t probes_ = 0;

  Trial trial_;  // Of the game in progress.
  bool is_concluded_ = false;
};

}  // namespace hoshi::detail::conform
