// hoshi ko: the commands for superko test cases.
#include "command.hpp"

namespace hoshi::cli::ko_command {

Command describe() {
  return {.name = "ko",
          .summary = "Make superko test cases",
          .subcommands = {ko_generate_command::describe()}};
}

}  // namespace hoshi::cli::ko_command
