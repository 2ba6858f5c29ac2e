// The controller's side of GTP.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gtp/syntax.hpp"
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
struct GtpReply : GtpResponse {
  std::optional<EngineFailure> failure;
};

/// A response in quotes, for a message.
std::string describe(const GtpResponse& response);

/// A list of vertices, as a response gives one; nothing if a word is no point of the board.
std::optional<PointSet> parse_vertices(std::string_view text, BoardSize size);

/// The controller's end of a conversation with an engine.
class Connection {
 public:
  virtual ~Connection() = default;

  /// Starts the engine afresh.
  virtual Result<void> start() = 0;
  virtual void stop() = 0;
  virtual bool is_running() const = 0;
  /// Sends one line to the running engine. A failure stops the engine.
  virtual GtpReply send(std::string_view command, os::Seconds timeout) = 0;
};

/// A connection to another program, which it does not trust.
class GtpClient final : public Connection {
 public:
  /// `cancelled` is asked many times a second while the client waits. It may be empty.
  GtpClient(std::vector<std::string> command, std::function<bool()> cancelled);
  GtpClient(const GtpClient&) = delete;
  GtpClient& operator=(const GtpClient&) = delete;
  ~GtpClient() override { stop(); }

  const std::vector<std::string>& command() const { return command_; }

  Result<void> start() override;
  /// Asks the program to quit, and kills it if it does not.
  void stop() override;
  bool is_running() const override { return process_ != nullptr; }
  /// Throws BadResult if the program exits before it has ever responded: it could not start.
  GtpReply send(std::string_view command, os::Seconds timeout) override;

 private:
  bool is_cancelled() const { return cancelled_ && cancelled_(); }
  GtpReply fail(EngineFailure::Kind kind, std::string message);
  GtpReply fail_after_exit(std::string_view command, std::string_view output);
  std::string last_output() const;

  std::vector<std::string> command_;
  std::function<bool()> cancelled_;
  std::unique_ptr<os::Process> process_;
  GtpResponseReader reader_;
  bool has_responded_ = false;
  bool has_crashed_ = false;
};

}  // namespace hoshi::detail::gtp
