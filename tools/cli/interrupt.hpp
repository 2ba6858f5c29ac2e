// How every long command stops: SIGINT, SIGTERM and SIGHUP set a flag that the command polls.
#pragma once

namespace hoshi::cli {

/// From now on the first signal only sets the flag, and the command must save, report and return
/// within two seconds. A second signal ends the process at once.
void catch_interrupts();

bool was_interrupted();

}  // namespace hoshi::cli
