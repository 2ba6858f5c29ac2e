// Other threads may hold locks at the fork, so the code after it only makes system calls.
#include "os/subreaper.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <csignal>

namespace hoshi::detail::os {
namespace {

// Where renumber_descriptors() puts the subreaper's own two pipes.
constexpr int parent_pipe = 3;
constexpr int status_pipe = 4;

/// Renumbers the pipes from 0, and closes everything else that the parent had open.
void renumber_descriptors(const SubreaperPipes& pipes) {
  std::array ends{pipes.input, pipes.output, pipes.errors, pipes.parent_pipe, pipes.status_pipe};
  for (int& end : ends) end = fcntl(end, F_DUPFD, status_pipe + 1);
  for (int number = 0; number <= status_pipe; ++number) {
    dup3(ends[number], number, number >= parent_pipe ? O_CLOEXEC : 0);
  }
  closefrom(status_pipe + 1);
}

void send_status(int number) {
  [[maybe_unused]] const auto sent = write(status_pipe, &number, sizeof number);
}

/// Starts the program in a process group of its own, with default signals. Returns an errno or 0.
int spawn(pid_t& program, char* const* argv) {
  sigset_t none;
  sigset_t all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  return posix_spawnp(&program, argv[0], nullptr, &attributes, argv, environ);
}

/// Kills and reaps one child of the subreaper, if it has one. Its own children are then adopted.
bool kill_next_child() {
  std::array<char, 16> list{};
  const int file = open("/proc/thread-self/children", O_RDONLY);
  if (file < 0) return false;
  const ssize_t length = read(file, list.data(), list.size());
  close(file);
  pid_t orphan = 0;
  if (length > 0) std::from_chars(list.data(), list.data() + length, orphan);
  return orphan > 0 && kill(orphan, SIGKILL) == 0 && waitpid(orphan, nullptr, 0) == orphan;
}

[[noreturn]] void supervise(char* const* argv, const SubreaperPipes& pipes) {
  setpgid(0, 0);  // Out of reach of a signal to the parent's group.
  signal(SIGCHLD, SIG_DFL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  renumber_descriptors(pipes);

  pid_t program = 0;
  const int error = spawn(program, argv);
  for (int stream = 0; stream < parent_pipe; ++stream) close(stream);
  send_status(error);
  if (error != 0) _exit(0);

  for (char byte = 0; read(parent_pipe, &byte, 1) > 0;) continue;
  // The program has not been reaped, so its id cannot have passed to another process.
  kill(-program, SIGKILL);
  int status = 0;
  if (kill(program, SIGKILL) == 0 && waitpid(program, &status, 0) == program) send_status(status);
  while (kill_next_child()) continue;
  _exit(0);
}

}  // namespace

pid_t start_subreaper(char* const* argv, const SubreaperPipes& pipes) {
  // The subreaper inherits this mask, so it runs none of the parent's handlers.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t subreaper = fork();
  if (subreaper == 0) supervise(argv, pipes);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return subreaper;
}

}  // namespace hoshi::detail::os
