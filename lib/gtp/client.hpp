// The controller's side of GTP.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/gtp_syntax.hpp"
#include "os/deadline.hpp"
#include "os/process.hpp"

namespace hoshi::detail::gtp {

/// Why an engine gave no response.
struct EngineFailure {
  enum class Kind : std::uint8_t {
    hang,
    crash,
    flood,      ///< Too much output, or a response that nothing asked for.
    cancelled,  ///< The caller stopped waiting.
  };

  Kind kind;
  std::string message;
};

/// A response, unless there is a failure.
struct GtpReply : io::GtpResponse {
  std::optional<EngineFailure> failure;
};

/// A response in quotes, for a message.
std::string describe(const io::GtpResponse& response);

/// The controller's end of a conversation with a GTP program, which it does not trust.
class GtpClient {
 public:
  /// `cancelled` is asked many times a second while the client waits. It may be empty.
  GtpClient(std::vector<std::string> command, std::function<bool()> cancelled);
  GtpClient(const GtpClient&) = delete;
  GtpClient& operator=(const GtpClient&) = delete;
  ~GtpClient() { stop(); }

  /// Starts the program afresh.
  Result<void> start();
  /// Asks the program to quit, and kills it if it does not.
  void stop();
  bool is_running() const { return process_ != nullptr; }

  /// Sends one line to the running program. A failure ends the program.
  GtpReply send(std::string_view command, os::Seconds timeout);

 private:
  GtpReply fail(EngineFailure::Kind kind, std::string message);
  std::string last_output() const;

  std::vector<std::string> command_;
  std::function<bool()> cancelled_;
  std::unique_ptr<os::Process> process_;
  io::GtpResponseReader reader_;
};

}  // namespace hoshi::detail::gtp
