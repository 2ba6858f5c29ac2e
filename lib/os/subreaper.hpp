// A warden is a small process that stands between this one and a program that it runs. It adopts
// every orphan that the program leaves, and waits for a pipe from this process to close, which it
// does even when this process is killed. Then it kills the program and all its descendants.
#pragma once

#include <sys/types.h>

namespace hoshi::detail::os {

/// The ends of pipes that the warden takes over.
struct WardenPipes {
  int input;  ///< The program's three standard streams.
  int output;
  int errors;
  int lifeline;  ///< Read until it closes.
  int news;      ///< Gets two ints: 0 or the errno of a failed start, and later the wait status.
};

/// Starts a warden that runs `words`, as execvp() takes them. Returns its id, or -1 and sets errno.
pid_t start_warden(char* const* words, const WardenPipes& pipes);

}  // namespace hoshi::detail::os
