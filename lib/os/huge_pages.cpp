#include "os/huge_pages.hpp"

#include <sys/mman.h>

namespace hoshi::detail::os {

Pages allocate_pages(std::size_t bytes) {
  constexpr std::size_t cache_line = 64;
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const std::size_t alignment = bytes >= huge_page / 2 ? huge_page : cache_line;
  const std::size_t size = (bytes + alignment - 1) / alignment * alignment;
  Pages pages(static_cast<std::byte*>(std::aligned_alloc(alignment, size)));
#if defined(MADV_HUGEPAGE)
  // Only advice: a refusal costs speed alone.
  if (pages && alignment == huge_page) madvise(pages.get(), size, MADV_HUGEPAGE);
#endif
  return pages;
}

}  // namespace hoshi::detail::os
