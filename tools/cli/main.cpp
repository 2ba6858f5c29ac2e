#include <csignal>
#include <exception>

#include "command.hpp"
#include "output.hpp"

int main(int argc, char** argv) {
  using namespace hoshi::cli;
  // When the reader of a pipe leaves, stop without a word, even if our parent ignores the signal.
  std::signal(SIGPIPE, SIG_DFL);
  try {
    const std::vector<Command> commands{
        playout_command(),  perft_command(), ko_command(),       gtp_command(),
        check_command(),    score_command(), handicap_command(),
        backends_command(),  // In the order of the help.
    };
    const Exit exit = dispatch(commands, argc, argv);
    flush_output();
    return static_cast<int>(exit);
  } catch (const std::exception& error) {
    print_error(error.what());
    return static_cast<int>(Exit::bad_input);
  }
}
