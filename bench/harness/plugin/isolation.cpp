#include "harness/plugin/isolation.hpp"

#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <new>
#include <system_error>
#include <thread>

namespace hoshi::bench {
namespace {

/// An exception must not unwind into the parent's code, and so ends in std::terminate().
// NOLINTNEXTLINE(bugprone-exception-escape)
[[noreturn]] void run_child(pid_t parent, const std::function<void()>& work,
                            bool& has_returned) noexcept {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
  // A signal to the whole process tree is for the parent, and must not look like a crash.
  for (const int stop : {SIGINT, SIGTERM, SIGHUP}) std::signal(stop, SIG_IGN);
  const rlimit no_core_file{};
  setrlimit(RLIMIT_CORE, &no_core_file);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  work();
  std::fflush(nullptr);
  has_returned = true;
  _exit(0);
}

}  // namespace

std::shared_ptr<void> shared_memory(std::size_t bytes) {
  const std::size_t length = std::max<std::size_t>(bytes, 1);
  void* const memory =
      mmap(nullptr, length, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return {memory, [length](void* start) { munmap(start, length); }};
}

Result<void> run_isolated(const std::function<void()>& work, detail::os::Seconds timeout) {
  const SharedArray<bool> has_returned(1);
  std::fflush(nullptr);  // Or the child would write what is buffered a second time.
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (child == 0) run_child(parent, work, has_returned[0]);

  const detail::os::Deadline deadline(timeout);
  int status = 0;
  for (detail::os::Seconds pause(1e-4); waitpid(child, &status, WNOHANG) == 0;
       pause = std::min(pause * 1.5, detail::os::Seconds(0.01))) {
    if (deadline.has_passed()) {
      kill(child, SIGKILL);
      TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
      return Error{
          fmt::format("hung: it had not returned after {} s (see --timeout)", timeout.count()),
          ErrorKind::engine};
    }
    std::this_thread::sleep_for(pause);
  }
  if (has_returned[0]) return {};
  if (WIFSIGNALED(status)) {
    return Error{
        fmt::format("crashed with signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status))),
        ErrorKind::engine};
  }
  return Error{fmt::format("ended the process, with status {}", WEXITSTATUS(status)),
               ErrorKind::engine};
}

}  // namespace hoshi::bench
