#include "gil.hpp"

#include <atomic>
#include <chrono>
#include <exception>
#include <thread>
#include <utility>

namespace hoshi::python {
namespace {

namespace nb = nanobind;
using namespace std::chrono_literals;

std::atomic<int> threads_without_gil = 0;
thread_local PyThreadState* released_state = nullptr;

[[noreturn]] void sleep_until_exit() {
  while (true) std::this_thread::sleep_for(1h);
}

void restore(PyThreadState* state, const std::function<void()>& stop_work) {
  try {
    PyEval_RestoreThread(state);
  } catch (...) {  // Only pthread_exit() unwinds out of it.
    if (stop_work) stop_work();
    --threads_without_gil;
    sleep_until_exit();
  }
  --threads_without_gil;
}

/// Static objects are about to be destroyed, so daemon threads get a moment to leave the library.
void wait_for_daemon_threads() {
  for (int i = 0; i < 2000 && threads_without_gil > 0; ++i) std::this_thread::sleep_for(1ms);
}

}  // namespace

GilRelease::GilRelease(std::function<void()> stop_work) : stop_work_(std::move(stop_work)) {
  ++threads_without_gil;
  state_ = released_state = PyEval_SaveThread();
}

GilRelease::~GilRelease() { restore(state_, stop_work_); }

GilAcquire::GilAcquire() { restore(released_state, {}); }

GilAcquire::~GilAcquire() {
  ++threads_without_gil;
  released_state = PyEval_SaveThread();
}

nb::object call_python(nb::handle callable, const nb::tuple& arguments, nb::handle keywords) {
  PyObject* result = nullptr;
  try {
    result = PyObject_Call(callable.ptr(), arguments.ptr(), keywords.ptr());
  } catch (...) {  // Here no destructor has yet touched a Python object without the GIL.
    sleep_until_exit();
  }
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

void guard_against_shutdown() {
  Py_AtExit(wait_for_daemon_threads);
  // A binding catches the unwinding of pthread_exit() as an exception without an object.
  nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
    if (!thrown) sleep_until_exit();
    std::rethrow_exception(thrown);
  });
}

}  // namespace hoshi::python
