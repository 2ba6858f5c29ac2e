#include "interrupt.hpp"

#include <atomic>
#include <chrono>
#include <csignal>

namespace hoshi::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// timeout(1) and schedulers signal a process and then its group. That is one request to stop.
constexpr std::chrono::milliseconds same_request{100};

std::atomic<Clock::time_point> first_signal;
static_assert(decltype(first_signal)::is_always_lock_free);

void on_signal(int signal) {
  const Clock::time_point now = Clock::now();
  Clock::time_point first;
  if (first_signal.compare_exchange_strong(first, now) || now - first < same_request) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  sigaction(SIGHUP, nullptr, &action);
  const bool is_under_nohup = action.sa_handler == SIG_IGN;
  action.sa_handler = on_signal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  if (!is_under_nohup) sigaction(SIGHUP, &action, nullptr);
}

bool was_interrupted() { return first_signal.load() != Clock::time_point(); }

}  // namespace hoshi::cli
