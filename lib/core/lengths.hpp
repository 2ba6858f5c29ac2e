// Checks the length of an array that a caller has passed.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <string_view>

#include "hoshi/result.hpp"

namespace hoshi::detail {

/// With `one_will_do`, a single element may stand for all.
inline Result<void> check_length(std::string_view what, std::size_t length, std::size_t expected,
                                 bool one_will_do = false) {
  if (length == expected || (one_will_do && length == 1)) return {};
  return Error{fmt::format("`{}` has the length {}: give {} elements{}", what, length, expected,
                           one_will_do ? ", or 1" : "")};
}

}  // namespace hoshi::detail
