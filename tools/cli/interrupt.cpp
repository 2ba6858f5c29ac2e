#include "interrupt.hpp"

#include <atomic>
#include <csignal>

namespace hoshi::cli {
namespace {

std::atomic<bool> has_signal = false;
static_assert(std::atomic<bool>::is_always_lock_free);

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { has_signal = true; };
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

bool was_interrupted() { return has_signal; }

}  // namespace hoshi::cli
