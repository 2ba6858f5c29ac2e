#include "gtp/client.hpp"

#include <fmt/format.h>

#include <thread>
#include <utility>

#include "core/text.hpp"

namespace hoshi::detail::gtp {
namespace {

using namespace std::chrono_literals;

constexpr auto poll_interval = 50ms;
constexpr auto time_to_quit = 1s;
/// A scheduler that signals a whole process tree may reach the engine this long before us.
constexpr auto signal_delay = 1s;

/// The lines of a text on one line.
std::string joined_lines(std::string_view text) {
  std::string joined;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.empty()) joined += fmt::format("{}{}", joined.empty() ? "" : " | ", printable(line));
  }
  return joined;
}

}  // namespace

std::string describe(const GtpResponse& response) {
  return quote(trim(write_gtp_response("", response)));
}

std::optional<PointSet> parse_vertices(std::string_view text, BoardSize size) {
  PointSet points;
  for (const std::string_view line : split(text, '\n')) {
    for (const std::string_view word : split(line, ' ')) {
      if (word.empty()) continue;
      const Result<Point> point = parse_point(word, size);
      if (!point) return std::nullopt;
      points.insert(*point);
    }
  }
  return points;
}

GtpClient::GtpClient(std::vector<std::string> command, std::function<bool()> cancelled)
    : command_(std::move(command)), cancelled_(std::move(cancelled)) {}

void GtpClient::stop() {
  if (!is_running()) return;
  process_->write("quit\n");
  const os::Deadline deadline(time_to_quit);
  while (!process_->has_closed_output() && !deadline.has_passed() && !is_cancelled()) {
    process_->exchange(poll_interval);
  }
  process_.reset();
}

Result<void> GtpClient::start() {
  stop();
  reader_ = {};
  auto started = os::Process::start(command_);
  if (!started) return started.error();
  process_ = std::move(*started);
  return {};
}

GtpReply GtpClient::send(std::string_view command, os::Seconds timeout) {
  using enum EngineFailure::Kind;
  if (!is_running()) return fail(crash, "it is not running");
  if (reader_.next() || reader_.is_inside_response()) {
    return fail(flood, "it sent a response that no command had asked for");
  }

  process_->write(fmt::format("{}\n", printable(command)));
  const os::Deadline deadline(timeout);
  for (std::string received;;) {
    if (is_cancelled()) return fail(cancelled, "the wait was cancelled");
    // The clock is read first, so that a stall of this process is not blamed on the engine.
    const bool is_late = deadline.has_passed();
    const std::string bytes = process_->exchange(poll_interval);
    received += bytes;
    reader_.feed(bytes);
    if (std::optional<GtpResponse> response = reader_.next()) {
      has_responded_ = true;
      return {std::move(*response)};
    }

    if (received.size() > max_gtp_message) {
      return fail(flood, fmt::format("it wrote over {} MiB without finishing a response to {}",
                                     max_gtp_message >> 20, quote(command)));
    }
    if (process_->has_closed_output()) return fail_after_exit(command, received);
    if (is_late) {
      return fail(hang, fmt::format("it did not answer {} within {:g} s{}", quote(command),
                                    timeout.count(), last_output()));
    }
  }
}

GtpReply GtpClient::fail(EngineFailure::Kind kind, std::string message) {
  process_.reset();
  return {{.success = false}, EngineFailure{kind, std::move(message)}};
}

GtpReply GtpClient::fail_after_exit(std::string_view command, std::string_view output) {
  process_->exchange(poll_interval);  // Its stderr may not have been read yet.
  const std::string end = process_->stop();
  // A program may catch the signal and exit with any status, so its first exit is doubted too.
  if (const bool is_first = !std::exchange(has_crashed_, true);
      cancelled_ && (is_first || process_->was_interrupted())) {
    for (const os::Deadline delay(signal_delay); !delay.has_passed() && !is_cancelled();) {
      std::this_thread::sleep_for(poll_interval);
    }
  }
  if (is_cancelled()) return fail(EngineFailure::Kind::cancelled, "the wait was cancelled");
  if (has_responded_) {
    return fail(EngineFailure::Kind::crash,
                fmt::format("it {} instead of answering {}{}", end, quote(command), last_output()));
  }
  constexpr std::size_t most_shown = 16384;
  const std::string written =
      joined_lines(fmt::format("{}\n{}", output.substr(0, most_shown), process_->recent_errors()));
  process_.reset();
  throw BadResult(
      {fmt::format("{} {} before its first GTP response: check its arguments. It wrote{}",
                   quote(command_.front()), end, written.empty() ? " nothing" : ": " + written),
       ErrorKind::engine});
}

std::string GtpClient::last_output() const {
  if (reader_.is_inside_response()) return "; its response lacks the empty line that ends one";
  std::string_view line = split(trim(process_->recent_errors()), '\n').back();
  if (line.empty()) line = reader_.last_skipped_line();
  return line.empty() ? "" : fmt::format("; it last wrote {}", quote(line));
}

}  // namespace hoshi::detail::gtp
