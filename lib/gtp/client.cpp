#include "gtp/client.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/text.hpp"

namespace hoshi::detail::gtp {
namespace {

using namespace std::chrono_literals;

constexpr auto poll_interval = 50ms;
constexpr auto time_to_quit = 1s;

}  // namespace

std::string describe(const io::GtpResponse& response) {
  return quote(trim(io::write_gtp_response("", response)));
}

GtpClient::GtpClient(std::vector<std::string> command, std::function<bool()> cancelled)
    : command_(std::move(command)), cancelled_(std::move(cancelled)) {}

void GtpClient::stop() {
  if (!is_running()) return;
  process_->write("quit\n");
  const os::Deadline deadline(time_to_quit);
  while (!process_->has_closed_output() && !deadline.has_passed()) {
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
  for (std::size_t received = 0;;) {
    if (cancelled_ && cancelled_()) return fail(cancelled, "the wait was cancelled");
    // The clock is read first, so that a stall of this process is not blamed on the engine.
    const bool is_late = deadline.has_passed();
    const std::string bytes = process_->exchange(poll_interval);
    received += bytes.size();
    reader_.feed(bytes);
    if (std::optional<io::GtpResponse> response = reader_.next()) return {std::move(*response)};

    if (received > io::max_gtp_message) {
      return fail(flood, fmt::format("it wrote over {} MiB without finishing a response to {}",
                                     io::max_gtp_message >> 20, quote(command)));
    }
    if (process_->has_closed_output()) {
      process_->exchange(poll_interval);  // Its stderr may not have been read yet.
      return fail(crash, fmt::format("it {} instead of answering {}{}", process_->stop(),
                                     quote(command), last_output()));
    }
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

std::string GtpClient::last_output() const {
  if (reader_.is_inside_response()) return "; its response lacks the empty line that ends one";
  std::string line = process_->last_error_line();
  if (line.empty()) line = reader_.last_skipped_line();
  return line.empty() ? "" : fmt::format("; it last wrote {}", quote(line));
}

}  // namespace hoshi::detail::gtp
