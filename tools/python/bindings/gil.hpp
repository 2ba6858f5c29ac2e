// Releasing and taking the GIL in a way that is safe for daemon threads.
//
// Before Python 3.14, a thread that asks for the GIL while the interpreter shuts down is ended by
// pthread_exit(). That unwinds the stack, which aborts the process at the first noexcept frame, as
// in nanobind's own guards. Here such a thread sleeps until the process ends, as in Python 3.14.
#pragma once

#include <nanobind/nanobind.h>

#include <functional>

namespace hoshi::python {

/// Releases the GIL for its lifetime.
class GilRelease {
 public:
  /// `stop_work` is called, without the GIL, if the interpreter has shut down in the meantime.
  explicit GilRelease(std::function<void()> stop_work = {});
  GilRelease(const GilRelease&) = delete;
  GilRelease& operator=(const GilRelease&) = delete;
  ~GilRelease();

 private:
  std::function<void()> stop_work_;
  PyThreadState* state_;
};

/// Takes the GIL back for its lifetime, on a thread that is inside a GilRelease.
class GilAcquire {
 public:
  GilAcquire();
  GilAcquire(const GilAcquire&) = delete;
  GilAcquire& operator=(const GilAcquire&) = delete;
  ~GilAcquire();
};

/// Calls a function that is written in Python, and so may give up the GIL.
nanobind::object call_python(nanobind::handle callable, const nanobind::tuple& arguments,
                             nanobind::handle keywords = {});

/// To be called once, as the module is imported.
void guard_against_shutdown();

}  // namespace hoshi::python
