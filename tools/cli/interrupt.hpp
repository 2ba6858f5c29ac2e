// Ctrl-C as a flag that a command polls.
#pragma once

namespace hoshi::cli {

/// From now on Ctrl-C and SIGTERM only set a flag, so that a command can stop cleanly.
void catch_interrupts();

bool was_interrupted();

}  // namespace hoshi::cli
