// Running code that may crash or hang in a copy of this process.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>

#include "hoshi/result.hpp"
#include "os/deadline.hpp"

namespace hoshi::bench {

/// Zeroed memory that stays shared with the copies of this process. Throws std::bad_alloc.
std::shared_ptr<void> shared_memory(std::size_t bytes);

/// An array through which isolated code hands back its results. Copies name the same elements.
template <class T>
class SharedArray : public std::span<T> {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit SharedArray(std::size_t count) : SharedArray(shared_memory(count * sizeof(T)), count) {}

 private:
  SharedArray(std::shared_ptr<void> memory, std::size_t count)
      : std::span<T>(static_cast<T*>(memory.get()), count), memory_(std::move(memory)) {}

  std::shared_ptr<void> memory_;
};

/// Runs `work` in a child, with its stdout sent to stderr. An error says how it ended instead of
/// returning, such as "crashed with signal 11 (Segmentation fault)". Throws if there is no child.
///
/// The child has this thread alone, so no other may be running.
Result<void> run_isolated(const std::function<void()>& work, detail::os::Seconds timeout);

}  // namespace hoshi::bench
