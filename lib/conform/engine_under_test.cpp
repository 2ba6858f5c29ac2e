#include "conform/engine_under_test.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/text.hpp"
#include "hoshi/area.hpp"
#include "hoshi/sgf.hpp"

namespace hoshi::detail::conform {
namespace {

constexpr std::array optional_commands{"is_legal",       "komi",
                                       "loadsgf",        "set_free_handicap",
                                       "fixed_handicap", "undo",
                                       "list_stones",    "showboard",
                                       "captures",       "gogui-rules_captured_count",
                                       "final_score",    "final_status_list",
                                       "genmove",        "time_settings"};

/// The names of the answers from Answer::wrong on.
constexpr std::array fault_names{"", "contradiction", "nonsense", "hang", "crash", "flood"};

Answer answer_for(gtp::EngineFailure::Kind kind) {
  switch (kind) {
    case gtp::EngineFailure::Kind::hang: return Answer::hang;
    case gtp::EngineFailure::Kind::crash: return Answer::crash;
    case gtp::EngineFailure::Kind::flood: return Answer::flood;
    case gtp::EngineFailure::Kind::cancelled: break;
  }
  return Answer::none;
}

/// The komi at which `color` loses by half a point if the game ends now. It keeps an engine from
/// passing or resigning out of indifference.
double komi_against(Color color, const MoveSequence& line) {
  const Board board = *Board::from_stones(line.size, ko::restarted(line, line.moves.size()).setup);
  return count_area(board).lead + (color == Color::black ? 0.5 : -0.5);
}

}  // namespace

std::string EngineUnderTest::called(std::string_view name) const {
  return spell_ ? spell_(name, size().columns()) : std::string(name);
}

std::string EngineUnderTest::spelled(std::string_view command) const {
  return spell_ ? called(command) : quote(command);
}

std::string EngineUnderTest::exchange_text(std::string_view command,
                                           const gtp::GtpResponse& response) const {
  return fmt::format("it answered {} with {}", spelled(command),
                     spell_ ? printable(response.text) : gtp::describe(response));
}

std::string setup_sgf(const MoveSequence& line) {
  return to_sgf({.size = line.size, .setup = line.setup, .to_move = line.to_move});
}

Trial EngineUnderTest::identify() {
  begin({});
  name_ = send("name");
  for (const gtp::GtpResponse& response : {name_, send("version")}) {
    if (response.success) title_ += printable(response.text.substr(0, 60)) + ' ';
  }
  title_ = std::string(trim(title_));

  const gtp::GtpResponse list = send("list_commands");
  const std::vector<std::string_view> listed = split(list.text, '\n');
  for (const std::string command : optional_commands) {
    // Without a list, trying is the only way to know.
    if (!list.success || std::ranges::count(listed, command) > 0 ||
        send("known_command " + command) == gtp::GtpResponse{true, "true"}) {
      optional_commands_.insert(command);
    }
  }
  return trial_;
}

std::optional<std::string> EngineUnderTest::setup_command(const MoveSequence& line) const {
  const bool is_handicap =
      line.setup.white.empty() && line.setup.black.size() >= 2 && line.to_move == Color::white;
  if (is_handicap && has("set_free_handicap")) {
    return "set_free_handicap " + gtp::gtp_vertices(line.setup.black, line.size);
  }
  const auto fixed = fixed_handicaps_.find({line.size.columns(), line.setup.black.size()});
  if (is_handicap && fixed != fixed_handicaps_.end() && fixed->second == line.setup.black) {
    return fmt::format("fixed_handicap {}", line.setup.black.size());
  }
  return has("loadsgf") ? std::optional<std::string>("loadsgf") : std::nullopt;
}

Trial EngineUnderTest::run(const MoveSequence& line, Probe probe, const os::Deadline& deadline) {
  begin({line.size, line.setup, line.to_move});
  trial_.probe = probe;
  const bool is_set_up = set_up();
  for (const Move& move : line.moves) {
    if (!is_set_up || deadline.has_passed()) break;
    const bool is_last = &move == &line.moves.back();
    if (is_last && probe == Probe::genmove) {
      request_move(move.color);
    } else if (!plays(move, probe, is_last)) {
      break;
    }
  }
  check_in_sync();
  return trial_;
}

Trial EngineUnderTest::run_script(const MoveSequence& line, const std::function<void()>& script) {
  begin(line);
  if (set_up()) script();
  check_in_sync();
  return trial_;
}

/// Detects an extra response, after which every answer would be matched with the wrong command.
/// GTP ids would show it, but many engines do not echo them.
void EngineUnderTest::check_in_sync() {
  if (!connection_.is_running()) return;
  is_concluded_ = false;
  if (send("name") == name_ && !is_concluded_) return trial_.commands.pop_back();
  conclude(Answer::flood, "it sent a response that no command had asked for");
  connection_.stop();
}

void EngineUnderTest::begin(MoveSequence line) {
  if (!connection_.is_running()) {
    connection_.start().value();
    is_starting_ = true;
  }
  trial_ = {std::move(line)};
  is_concluded_ = false;
}

gtp::GtpResponse EngineUnderTest::send(const std::string& command, int timeout_factor) {
  if (is_concluded_) return {.success = false};
  trial_.commands.push_back(command);
  const bool is_first = std::exchange(is_starting_, false);
  os::Seconds timeout = (is_first ? slow_timeout_factor : timeout_factor) * timeout_;
  if (has_short_timeout_ && !is_first)
    timeout = std::min(timeout, os::Seconds(0.2) + 3 * slowest_response_);

  const os::Deadline clock;
  gtp::GtpReply reply = connection_.send(command, timeout);
  if (reply.failure) {
    conclude(answer_for(reply.failure->kind), reply.failure->message);
  } else if (!is_first) {
    slowest_response_ = std::max(slowest_response_, clock.elapsed());
  }
  return {reply.success, std::move(reply.text)};
}

bool EngineUnderTest::play(const Move& move) {
  return send("play " + to_string(move, size())).success;
}

std::optional<PointSet> EngineUnderTest::place_handicap(int count) {
  const std::string command = fmt::format("fixed_handicap {}", count);
  const gtp::GtpResponse response = send(command);
  if (!response.success) return std::nullopt;
  const std::optional<PointSet> stones = gtp::parse_vertices(response.text, size());
  if (!stones) conclude(Answer::nonsense, exchange_text(command, response));
  if (stones) fixed_handicaps_[{size().columns(), count}] = *stones;
  return stones;
}

void EngineUnderTest::conclude(Answer answer, std::string detail) {
  if (std::exchange(is_concluded_, true)) return;
  trial_.answer = answer;
  trial_.detail = std::move(detail);
  if (is_always_fault(answer))
    trial_.kind = fault_names.at(static_cast<int>(answer) - static_cast<int>(Answer::wrong));
}

void EngineUnderTest::conclude_wrong(std::string kind, std::string detail) {
  if (is_concluded_) return;
  conclude(Answer::wrong, std::move(detail));
  trial_.kind = std::move(kind);
}

bool EngineUnderTest::set_up() {
  const MoveSequence& line = trial_.line;
  if (!send(fmt::format("boardsize {}", line.size.columns())).success) return false;
  if (!send("clear_board").success) return false;
  if (!line.has_setup()) return true;

  const std::optional<std::string> command = setup_command(line);
  if (command != "loadsgf") return command && send(*command).success;
  if (!setup_file_.fill(setup_sgf(line))) return false;
  const bool is_loaded = send("loadsgf " + setup_file_.path()).success;
  trial_.commands.back() = *command;
  return is_loaded;
}

/// Returns what the engine said, unless its `is_legal` allows the move.
std::optional<std::string> EngineUnderTest::refusal_of(const std::string& move) {
  const std::string command = "is_legal " + move;
  const gtp::GtpResponse response = send(command);
  const std::string word = ascii_lower(response.text);
  if (response.success && (word == "1" || word == "true")) return std::nullopt;
  if (response.success && word != "0" && word != "false")
    conclude(Answer::nonsense, exchange_text(command, response));
  return exchange_text(command, response);
}

bool EngineUnderTest::accepts(const Move& move, Probe probe) {
  return probe == Probe::is_legal && move.point ? !refusal_of(to_string(move, size())) : play(move);
}

bool EngineUnderTest::plays(const Move& move, Probe probe, bool is_last) {
  trial_.line.moves.push_back(move);
  const std::string words = to_string(move, trial_.line.size);
  const bool asks_first = probe == Probe::is_legal && !move.is_pass();
  if (probe != Probe::genmove && !move.is_pass()) ++probes_;
  if (const auto refusal = asks_first ? refusal_of(words) : std::nullopt) {
    conclude(Answer::refused, *refusal);
    return false;
  }

  const std::string command = "play " + words;
  const gtp::GtpResponse response = send(command);
  if (!response.success) {
    conclude(asks_first ? Answer::contradiction : Answer::refused,
             exchange_text(command, response));
  } else if (is_last) {
    conclude_accepted(move, command);
  } else if (asks_first) {
    trial_.commands.erase(trial_.commands.end() - 2);  // The question changed nothing.
  }
  return response.success;
}

/// A pass is always legal, so it shows whether the game goes on. Two passes may have ended it.
void EngineUnderTest::conclude_accepted(const Move& move, const std::string& command) {
  if (move.point || !trial_.line.has_two_passes()) {
    if (!play(Move::pass(opponent(move.color)))) {
      return conclude(Answer::ended,
                      fmt::format("it accepted {}, and then not even a pass: its game is over",
                                  spelled(command)));
    }
    trial_.commands.pop_back();
  }
  conclude(Answer::accepted, fmt::format("it accepted {}", spelled(command)));
}

void EngineUnderTest::request_move(Color color) {
  if (has("komi")) send(fmt::format("komi {}", komi_against(color, trial_.line)));
  if (has("time_settings")) send("time_settings 0 1 40");  // A second for 40 moves.
  ++probes_;
  const std::string command = fmt::format("genmove {}", name(color));
  const gtp::GtpResponse response = send(command, slow_timeout_factor);
  if (!response.success) return;

  // To resign is, like a pass, to choose no stone.
  const Result<Move> move = ascii_lower(response.text) == "resign"
                                ? Move::pass(color)
                                : gtp::parse_gtp_move(color, response.text, trial_.line.size);
  if (move) trial_.line.moves.push_back(*move);
  conclude(move ? Answer::accepted : Answer::nonsense, exchange_text(command, response));
}

}  // namespace hoshi::detail::conform
