// Running code that may crash or hang in a copy of this process.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "hoshi/result.hpp"
#include "os/deadline.hpp"
#include "os/process.hpp"

namespace hoshi::bench {

/// A child process that answers requests. It starts at the first one, as a copy of this process
/// with this thread alone, and again at the first after a failure. Its stdout goes to stderr.
class Isolated {
 public:
  using Serve = std::function<std::string(std::string_view request)>;

  explicit Isolated(Serve serve) : serve_(std::move(serve)) {}
  Isolated(const Isolated&) = delete;
  Isolated& operator=(const Isolated&) = delete;
  ~Isolated() { stop(); }

  /// An error says how the child ended instead of answering, such as "crashed with signal 11
  /// (Segmentation fault)". The timeout counts the time in which the child runs or sleeps, and not
  /// that in which it waits for a core. Throws if there can be no child.
  Result<std::string> ask(std::string_view request, detail::os::Seconds timeout);

 private:
  void start();
  /// Returns the child's status, as waitpid() gives it.
  int stop();

  Serve serve_;
  pid_t child_ = 0;
  detail::os::Descriptor socket_;
};

/// The bytes of a value, for a request or an answer.
template <class T>
std::string pack(const T& value) {
  static_assert(std::is_trivially_copyable_v<T>);
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// Takes the value that pack() wrote from the front of the bytes.
template <class T>
T unpack(std::string_view& bytes) {
  T value{};
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&value), sizeof value));
  return value;
}

template <class T>
T unpack(std::string_view&& bytes) {
  return unpack<T>(bytes);
}

}  // namespace hoshi::bench
