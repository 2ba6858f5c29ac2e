// Child processes with piped standard streams.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "hoshi/result.hpp"

namespace hoshi::detail::os {

/// An open file descriptor, closed with its owner.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() { close(); }

  int number() const { return number_; }
  bool is_open() const { return number_ >= 0; }
  void close();

 private:
  int number_;
};

/// Another program, with pipes for its standard streams. No call waits longer than it is told to.
///
/// The program and all that it starts end with this object, or with this process, however that
/// ends: see subreaper.hpp.
class Process {
 public:
  /// Runs `command[0]`, found on PATH, with the other words as its arguments. There is no shell.
  static Result<std::unique_ptr<Process>> start(std::span<const std::string> command);

  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { stop(); }

  /// Queues bytes for the program's input.
  void write(std::string_view bytes) { unsent_ += bytes; }

  /// Sends what is queued, and returns the output that comes first within `timeout`, if any.
  std::string exchange(std::chrono::milliseconds timeout);

  bool has_closed_output() const { return !output_.is_open(); }

  /// The last 16 KiB that the program wrote on its standard error.
  const std::string& recent_errors() const { return recent_errors_; }

  /// Kills whatever still runs. Returns the program's end, such as "exited with status 3".
  std::string stop();
  /// After stop(): whether SIGINT, SIGTERM or SIGHUP had ended the program, or a shell around it.
  bool was_interrupted() const { return was_interrupted_; }

 private:
  struct Pipe {
    Descriptor read;
    Descriptor write;
  };

  Process() = default;

  static Result<Pipe> open_pipe();

  pid_t subreaper_ = -1;
  Descriptor parent_pipe_;
  Descriptor status_pipe_;
  Pipe input_;  // While we hold the read end too, a write cannot raise SIGPIPE.
  Descriptor output_;
  Descriptor errors_;
  std::string unsent_;
  std::string recent_errors_;
  bool was_interrupted_ = false;
};

}  // namespace hoshi::detail::os
