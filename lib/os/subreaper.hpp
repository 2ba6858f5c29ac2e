// A subreaper (see prctl(2)) is a small process between this one and a program that it runs. It
// adopts the orphans of that program, and waits for a pipe from this process to close, which
// happens even when this process is killed. Then it kills the program and all its descendants.
#pragma once

#include <sys/types.h>

namespace hoshi::detail::os {

/// The ends of pipes that the subreaper takes over.
struct SubreaperPipes {
  int input;  ///< The program's three standard streams.
  int output;
  int errors;
  int parent_pipe;  ///< Read until it closes.
  int status_pipe;  ///< Gets two ints: 0 or the errno of a failed start, and later the wait status.
};

/// Starts a subreaper that runs `argv`, as execvp() takes them. Returns its id, or -1 and sets
/// errno.
pid_t start_subreaper(char* const* argv, const SubreaperPipes& pipes);

}  // namespace hoshi::detail::os
