// Splits a command line into arguments, without a shell.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hoshi/result.hpp"

namespace hoshi::detail::os {

/// The words of a command line, of which there is at least one. Quotes and backslashes work as in a
/// POSIX shell, and nothing else is special: there are no variables, patterns or pipes.
Result<std::vector<std::string>> split_command(std::string_view line);

}  // namespace hoshi::detail::os
