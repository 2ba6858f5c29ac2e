#include "out_of_resources.hpp"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <new>
#include <string_view>

#include "command.hpp"

namespace hoshi::cli {
namespace {

/// Exits without allocating or running destructors, as other threads are still at work.
[[noreturn]] void exit_with(const char* advice) {
  static std::mutex first_to_fail;
  first_to_fail.lock();
  std::fflush(stdout);
  std::fprintf(stderr, "hoshi: %s\n", advice);
  std::_Exit(static_cast<int>(Exit::bad_input));
}

}  // namespace

void exit_if_out_of_resources(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    exit_with("out of memory: allow more, or use fewer --threads or a smaller job");
  }
  if (std::string_view(error.what()).starts_with("pthread_create")) {
    exit_with("cannot start a thread: allow more memory or processes, or use fewer --threads");
  }
}

void install_terminate_handler() {
  static const std::terminate_handler previous = std::set_terminate([] {
    try {
      if (std::current_exception()) throw;
    } catch (const std::exception& error) {
      exit_if_out_of_resources(error);
    }
    previous();
  });
}

}  // namespace hoshi::cli
