// Running out of memory or threads ends the program with one line of advice and exit code 2.
#pragma once

#include <exception>

namespace hoshi::cli {

/// Returns if the error is of any other kind.
void exit_if_out_of_resources(const std::exception& error);

/// Applies the function above to uncaught exceptions, as a TBB worker throws when it cannot start
/// another thread.
void install_terminate_handler();

}  // namespace hoshi::cli
