// The entry point: lists the commands, and turns an exception into a message and an exit code.
#include <csignal>
#include <exception>

#include "command.hpp"
#include "out_of_resources.hpp"
#include "output.hpp"

int main(int argc, char** argv) {
  using namespace hoshi::cli;
  // When the reader of a pipe leaves, stop without a word, even if our parent ignores the signal.
  std::signal(SIGPIPE, SIG_DFL);
  // A limit on the size of files then fails the write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  install_terminate_handler();
  try {
    // clang-format off
    const std::vector<Command> commands{
        // The help lists the commands in this order.
        playout_command::describe(),
        perft_command::describe(),
        conform_command::describe(),
        ko_command::describe(),
        gtp_command::describe(),
        match_command::describe(),
        selfplay_command::describe(),
        export_command::describe(),
        dataset_command::describe(),
        check_command::describe(),
        score_command::describe(),
        handicap_command::describe(),
        komi_command::describe(),
        bench_command::describe(),
        backends_command::describe(),
    };
    // clang-format on
    const Exit exit = dispatch(commands, argc, argv);
    flush_output();
    return static_cast<int>(exit);
  } catch (const std::exception& error) {
    exit_if_out_of_resources(error);
    print_error(error.what());
  }
  return static_cast<int>(Exit::bad_input);
}
