// Aligned allocation, on transparent huge pages where they help.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>

namespace hoshi::detail::os {

struct FreePages {
  void operator()(std::byte* memory) const { std::free(memory); }
};

using Pages = std::unique_ptr<std::byte[], FreePages>;

/// Memory that begins on a cache line and is not initialised, on huge pages if it is large and the
/// system has them. Null if there is not enough.
Pages allocate_pages(std::size_t bytes);

}  // namespace hoshi::detail::os
