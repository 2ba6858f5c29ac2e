// Describes the machine and the build that a report was measured on.
#pragma once

#include <string>

namespace hoshi::bench {

/// What a timing depends on, beside the source.
struct Machine {
  std::string cpu;
  int cores = 0;
  std::string system;
  std::string compiler;
  std::string flags;  ///< Those of all files, then those that each back end adds.
  std::string hoshi;  ///< Its version.
};

Machine this_machine();

}  // namespace hoshi::bench
