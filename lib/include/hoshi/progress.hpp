// How every long call reports its progress, and how its caller stops it.
#pragma once

#include <cstdint>
#include <functional>

namespace hoshi {

/// Receives the units of work that are `done`, such as games, out of a `total` that is 0 while it
/// is unknown. It is called many times a second, by one thread at a time.
///
/// Returning false stops the call, which is no error: the call soon returns what it has finished,
/// with `interrupted` set in its result. Whatever it has stored by then is whole.
using ProgressCallback = std::function<bool(std::uint64_t done, std::uint64_t total)>;

}  // namespace hoshi
