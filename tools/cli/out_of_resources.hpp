// Running out of memory or threads ends the program with one line of advice and exit code 2.
#pragma once

#include <exception>

namespace hoshi::cli {

/// Returns if the error is of any other kind.
void exit_on_shortage(const std::exception& error);

/// TBB's workers start one another, and nothing catches the exception when one of them cannot.
void report_shortages_in_any_thread();

}  // namespace hoshi::cli
