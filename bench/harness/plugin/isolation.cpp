#include "harness/plugin/isolation.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <optional>
#include <system_error>

#include "harness/timing.hpp"

namespace hoshi::bench {
namespace {

/// A message is its length and then its bytes. If the other end has gone, receiving says so.
void send_message(int socket, std::string_view message) {
  const std::string bytes = pack(message.size()).append(message);
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t sent = TEMP_FAILURE_RETRY(send(socket, rest.data(), rest.size(), MSG_NOSIGNAL));
    if (sent < 0) return;
    rest.remove_prefix(sent);
  }
}

/// Returns nothing if the other end has gone, or if `wait_for_bytes` gives up.
std::optional<std::string> receive_message(int socket,
                                           const std::function<bool()>& wait_for_bytes) {
  constexpr std::size_t header = sizeof(std::size_t);
  std::string bytes;
  std::array<char, 1 << 16> buffer;
  while (bytes.size() < header || bytes.size() - header < unpack<std::size_t>(bytes)) {
    if (!wait_for_bytes()) return std::nullopt;
    const ssize_t count = TEMP_FAILURE_RETRY(read(socket, buffer.data(), buffer.size()));
    if (count <= 0) return std::nullopt;
    bytes.append(buffer.data(), count);
  }
  return bytes.substr(header);
}

/// An exception must not unwind into the parent's code, and so ends in std::terminate().
// NOLINTNEXTLINE(bugprone-exception-escape)
[[noreturn]] void run_child(pid_t parent, int socket, const Isolated::Serve& serve) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  // A signal to the whole process tree is for the parent, and must not look like a crash.
  for (const int stop : {SIGINT, SIGTERM, SIGHUP}) std::signal(stop, SIG_IGN);
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  while (const auto request = receive_message(socket, [] { return true; })) {
    const std::string answer = serve(*request);
    std::fflush(nullptr);
    send_message(socket, answer);
  }
  _exit(0);
}

/// Whether a process waits for an event or has ended. If not, it runs or is kept from running.
bool is_idle(pid_t process) {
  std::string status;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), status);
  const std::size_t name_end = status.rfind(") ");
  return name_end == std::string::npos || status[name_end + 2] == 'S' ||
         status[name_end + 2] == 'Z';
}

}  // namespace

Result<std::string> Isolated::ask(std::string_view request, Seconds timeout) {
  if (child_ == 0) start();
  clockid_t clock{};
  clock_getcpuclockid(child_, &clock);
  Seconds last_reading = cpu_time(clock);
  Seconds used{};
  const auto wait_for_bytes = [&] {
    constexpr std::chrono::milliseconds pause(10);
    for (pollfd input{socket_.number(), POLLIN, 0}; poll(&input, 1, pause.count()) <= 0;) {
      const Seconds before = std::exchange(last_reading, cpu_time(clock));
      used += std::max<Seconds>(last_reading - before, is_idle(child_) ? pause : Seconds());
      if (used > timeout) return false;
    }
    return true;
  };
  send_message(socket_.number(), request);
  if (auto answer = receive_message(socket_.number(), wait_for_bytes)) return std::move(*answer);

  const int status = stop();
  const auto failure = [](std::string text) { return Error{std::move(text), ErrorKind::engine}; };
  if (used > timeout) {
    return failure(
        fmt::format("hung: it had not returned after {} s (see --timeout)", timeout.count()));
  }
  if (!WIFSIGNALED(status))
    return failure(fmt::format("ended the process, with status {}", WEXITSTATUS(status)));
  return failure(
      fmt::format("crashed with signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status))));
}

void Isolated::start() {
  const auto require = [](bool has_worked) {
    if (!has_worked)
      throw std::system_error(errno, std::generic_category(), "cannot start a process");
  };
  std::array<int, 2> ends{};
  require(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
  socket_ = detail::os::Descriptor(ends[0]);
  const detail::os::Descriptor childs_end(ends[1]);
  std::fflush(nullptr);  // Or the child would write what is buffered a second time.
  const pid_t parent = getpid();
  const pid_t child = fork();
  require(child >= 0);
  if (child == 0) run_child(parent, childs_end.number(), serve_);
  child_ = child;
}

int Isolated::stop() {
  int status = 0;
  if (child_ == 0) return status;
  kill(child_, SIGKILL);
  TEMP_FAILURE_RETRY(waitpid(child_, &status, 0));
  child_ = 0;
  return status;
}

}  // namespace hoshi::bench
