#include "interruptible.hpp"

#include <nanobind/nanobind.h>

#include <atomic>
#include <chrono>
#include <future>

namespace hoshi::python {

void run_interruptibly(const std::function<void(const ProgressCallback&)>& work) {
  std::atomic<bool> stop = false;
  const ProgressCallback goes_on = [&](std::uint64_t, std::uint64_t) { return !stop; };
  std::future<void> done = std::async(std::launch::async, [&] { work(goes_on); });
  const auto ends_soon = [&] {
    const GilRelease release([&] {
      stop = true;
      done.wait();
    });
    return done.wait_for(std::chrono::milliseconds(20)) == std::future_status::ready;
  };
  while (!ends_soon()) {
    if (!stop && PyErr_CheckSignals() != 0) stop = true;
  }
  if (stop) throw nanobind::python_error();
  done.get();
}

}  // namespace hoshi::python
