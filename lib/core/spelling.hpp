#pragma once

#include <span>
#include <string>
#include <string_view>

namespace hoshi::detail {

/// " (did you mean playout?)" if `text` is a slip for one of `names`, or how one begins; else "".
std::string suggestion(std::string_view text, std::span<const std::string_view> names);

}  // namespace hoshi::detail
