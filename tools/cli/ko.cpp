// hoshi ko, which groups two commands.
#include "command.hpp"

namespace hoshi::cli::ko_command {

Command describe() {
  return {.name = "ko",
          .summary = "Make superko test cases, and test a program on them",
          .subcommands = {ko_generate_command::describe(), conform_command::describe_ko_test()}};
}

}  // namespace hoshi::cli::ko_command
