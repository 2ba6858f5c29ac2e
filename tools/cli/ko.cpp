#include "command.hpp"

namespace hoshi::cli {

Command ko_command() {
  return {.name = "ko",
          .summary = "The ko lab: make superko test cases, and test a program on them",
          .subcommands = {ko_generate_command(), ko_test_command()}};
}

}  // namespace hoshi::cli
