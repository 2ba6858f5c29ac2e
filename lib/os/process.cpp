#include "os/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <optional>
#include <system_error>
#include <vector>

#include "core/text.hpp"
#include "os/subreaper.hpp"

namespace hoshi::detail::os {
namespace {

constexpr std::size_t kept_error_bytes = 16384;

Error cannot_start(std::string_view program, int error) {
  const bool has_blank = program.find(' ') != std::string_view::npos;
  return {
      fmt::format("cannot start {}: {}; {}", quote(program), std::generic_category().message(error),
                  has_blank ? "give the program and each argument as separate words"
                            : "name a program on PATH, or give its path"),
      ErrorKind::engine};
}

/// What a readable pipe holds. At its end it is closed.
std::string read_available(Descriptor& pipe) {
  std::array<char, 1 << 16> buffer;
  const ssize_t count = read(pipe.number(), buffer.data(), buffer.size());
  if (count > 0) return {buffer.data(), static_cast<std::size_t>(count)};
  if (count == 0 || errno != EINTR) pipe.close();
  return {};
}

/// Waits for the next number from the subreaper.
std::optional<int> receive_status(const Descriptor& pipe) {
  int number = 0;
  const ssize_t count = TEMP_FAILURE_RETRY(read(pipe.number(), &number, sizeof number));
  return count == sizeof number ? std::optional(number) : std::nullopt;
}

}  // namespace

void Descriptor::close() {
  if (is_open()) ::close(std::exchange(number_, -1));
}

Result<Process::Pipe> Process::open_pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    return Error{fmt::format("cannot open a pipe: {}", std::generic_category().message(errno)),
                 ErrorKind::io};
  }
  return Pipe{Descriptor(ends[0]), Descriptor(ends[1])};
}

Result<std::unique_ptr<Process>> Process::start(std::span<const std::string> command) {
  if (command.empty()) return Error{"name a program to run"};
  std::vector<char*> argv;
  for (const std::string& word : command) argv.push_back(const_cast<char*>(word.c_str()));
  argv.push_back(nullptr);

  std::array<Pipe, 5> pipes;
  for (Pipe& pipe : pipes) {
    Result<Pipe> opened = open_pipe();
    if (!opened) return opened.error();
    pipe = std::move(*opened);
  }
  auto& [input, output, errors, parent_pipe, status_pipe] = pipes;
  fcntl(input.write.number(), F_SETFL, O_NONBLOCK);

  std::unique_ptr<Process> process(new Process());
  process->subreaper_ = start_subreaper(
      argv.data(), {input.read.number(), output.write.number(), errors.write.number(),
                    parent_pipe.read.number(), status_pipe.write.number()});
  if (process->subreaper_ < 0) return cannot_start(command[0], errno);
  process->input_ = std::move(input);
  process->output_ = std::move(output.read);
  process->errors_ = std::move(errors.read);
  process->parent_pipe_ = std::move(parent_pipe.write);
  process->status_pipe_ = std::move(status_pipe.read);
  status_pipe.write.close();

  const int error = receive_status(process->status_pipe_).value_or(ECHILD);
  if (error != 0) return cannot_start(command[0], error);
  return process;
}

std::string Process::exchange(std::chrono::milliseconds timeout) {
  if (!unsent_.empty()) {
    const ssize_t count = ::write(input_.write.number(), unsent_.data(), unsent_.size());
    if (count > 0) unsent_.erase(0, static_cast<std::size_t>(count));
  }
  std::array<pollfd, 3> watched{{{output_.number(), POLLIN},
                                 {errors_.number(), POLLIN},
                                 {unsent_.empty() ? -1 : input_.write.number(), POLLOUT}}};
  if (poll(watched.data(), watched.size(), static_cast<int>(timeout.count())) <= 0) return {};
  if (watched[1].revents != 0) {
    recent_errors_ += read_available(errors_);
    if (recent_errors_.size() > kept_error_bytes) {
      recent_errors_.erase(0, recent_errors_.size() - kept_error_bytes);
    }
  }
  return watched[0].revents != 0 ? read_available(output_) : std::string();
}

std::string Process::stop() {
  std::optional<int> status;
  if (subreaper_ > 0) {
    parent_pipe_.close();
    status = receive_status(status_pipe_);
    TEMP_FAILURE_RETRY(waitpid(subreaper_, nullptr, 0));
    subreaper_ = -1;
  }
  if (!status) return "ended";
  const int signal = WIFEXITED(*status) ? WEXITSTATUS(*status) - 128 : WTERMSIG(*status);
  was_interrupted_ = signal == SIGINT || signal == SIGTERM || signal == SIGHUP;
  if (WIFEXITED(*status)) return fmt::format("exited with status {}", WEXITSTATUS(*status));
  return fmt::format("was ended by signal {}", WTERMSIG(*status));
}

}  // namespace hoshi::detail::os
