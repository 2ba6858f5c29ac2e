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

// Where arrange() puts the warden's own two pipes.
constexpr int lifeline = 3;
constexpr int news = 4;

/// Renumbers the pipes from 0, and closes everything else that the parent had open.
void arrange(const WardenPipes& pipes) {
  std::array ends{pipes.input, pipes.output, pipes.errors, pipes.lifeline, pipes.news};
  for (int& end : ends) end = fcntl(end, F_DUPFD, news + 1);
  for (int number = 0; number <= news; ++number) {
    dup3(ends[number], number, number >= lifeline ? O_CLOEXEC : 0);
  }
  closefrom(news + 1);
}

void tell(int number) { [[maybe_unused]] const auto sent = write(news, &number, sizeof number); }

/// Starts the program in a process group of its own, with default signals. Returns an errno or 0.
int spawn(pid_t& program, char* const* words) {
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
  return posix_spawnp(&program, words[0], nullptr, &attributes, words, environ);
}

/// Kills and reaps one child of the warden, if it has one. Its own children are then adopted.
bool end_an_orphan() {
  std::array<char, 16> list{};
  const int file = open("/proc/thread-self/children", O_RDONLY);
  if (file < 0) return false;
  const ssize_t length = read(file, list.data(), list.size());
  close(file);
  pid_t orphan = 0;
  if (length > 0) std::from_chars(list.data(), list.data() + length, orphan);
  return orphan > 0 && kill(orphan, SIGKILL) == 0 && waitpid(orphan, nullptr, 0) == orphan;
}

[[noreturn]] void keep_watch(char* const* words, const WardenPipes& pipes) {
  setpgid(0, 0);  // Out of reach of a signal to the parent's group.
  signal(SIGCHLD, SIG_DFL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  arrange(pipes);

  pid_t program = 0;
  const int error = spawn(program, words);
  for (int stream = 0; stream < lifeline; ++stream) close(stream);
  tell(error);
  if (error != 0) _exit(0);

  for (char byte = 0; read(lifeline, &byte, 1) > 0;) continue;
  // The program has not been reaped, so its id cannot have passed to another process.
  kill(-program, SIGKILL);
  int status = 0;
  if (kill(program, SIGKILL) == 0 && waitpid(program, &status, 0) == program) tell(status);
  while (end_an_orphan()) continue;
  _exit(0);
}

}  // namespace

pid_t start_warden(char* const* words, const WardenPipes& pipes) {
  // The warden inherits this mask, so it runs none of the parent's handlers.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t warden = fork();
  if (warden == 0) keep_watch(words, pipes);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return warden;
}

}  // namespace hoshi::detail::os
