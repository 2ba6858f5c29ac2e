// Runs move sequences on a GTP engine, and records how it answers.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "board/move_sequence.hpp"
#include "gtp/client.hpp"
#include "os/temp_file.hpp"

namespace hoshi::detail::ko {

/// The command by which an engine is asked about a move.
enum class Probe : std::uint8_t { is_legal, play, genmove };

std::string_view name(Probe probe);
Result<Probe> parse_probe(std::string_view text);

enum class Answer : std::uint8_t {
  accepted,
  refused,
  avoided,        ///< Its `genmove` chose otherwise, though it plays the move without the history.
  none,           ///< It would not set up the game, or the game was broken off.
  contradiction,  ///< Its `play` refused what its `is_legal` allowed.
  nonsense,
  hang,
  crash,
  flood,
};

/// Whether an answer is a fault under any rules.
constexpr bool is_protocol_fault(Answer answer) { return answer >= Answer::contradiction; }
/// Whether it ended the engine's process.
constexpr bool is_fatal(Answer answer) { return answer >= Answer::hang; }

/// How a game went. The engine accepted every move of `line` but the last, which `answer` is about.
struct Outcome {
  board::MoveSequence line;
  Answer answer = Answer::none;
  /// What the engine did, in words.
  std::string detail;
  /// What leads a fresh engine here. A bare `loadsgf` stands for loading the line's setup.
  std::vector<std::string> commands;
  Probe probe = Probe::play;
};

/// The start of a line alone, as `loadsgf` gets it.
std::string setup_sgf(const board::MoveSequence& line);

class EngineUnderTest {
 public:
  /// An engine has this many times the timeout to start, and to answer `genmove`.
  static constexpr int slow_timeout_factor = 3;

  EngineUnderTest(std::vector<std::string> command, os::Seconds timeout,
                  std::function<bool()> cancelled);

  /// Starts the engine and asks what it is and what it can do. Like run(), it throws BadResult if
  /// the program cannot be started.
  Outcome identify();
  const std::string& title() const { return title_; }

  /// Of the optional commands, whether the engine has this one.
  bool has(const std::string& command) const { return optional_commands_.contains(command); }
  void disable(const std::string& command) { optional_commands_.erase(command); }
  /// The command that sets up the start of a line, if the engine has one.
  std::optional<std::string> setup_command(const board::MoveSequence& line) const;

  /// Plays a line until the engine refuses a move. Under `genmove` the engine chooses the last.
  /// An engine that crashed or hung is started again.
  Outcome run(const board::MoveSequence& line, Probe probe,
              const os::Deadline& deadline = os::Deadline());

  /// The next game gets a new process.
  void stop() { client_.stop(); }

  /// How many moves the engine has been asked about.
  std::uint64_t probes() const { return probes_; }

 private:
  void begin(board::MoveSequence line);
  io::GtpResponse send(const std::string& command, int timeout_factor = 1);
  void conclude(Answer answer, std::string detail);
  bool set_up();
  bool allows(const std::string& move);
  bool plays(const Move& move, Probe probe, bool is_last);
  void request_move(Color color);
  void check_in_sync();

  gtp::GtpClient client_;
  os::Seconds timeout_;
  bool is_starting_ = true;
  io::GtpResponse name_;
  std::string title_;
  std::set<std::string> optional_commands_;
  os::TempFile setup_file_{".sgf"};
  std::uint64_t probes_ = 0;

  Outcome outcome_;  // Of the game in progress.
  bool is_concluded_ = false;
};

}  // namespace hoshi::detail::ko
