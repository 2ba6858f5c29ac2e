#include <fmt/format.h>

#include <array>

#include "core/text.hpp"
#include "hoshi/playout.hpp"

namespace hoshi {
namespace {

constexpr std::array<std::string_view, 3> verify_names{"none", "sample", "all"};

}  // namespace

std::string_view name(Verify verify) { return verify_names.at(static_cast<int>(verify)); }

Result<Verify> parse_verify(std::string_view text) {
  return detail::parse_name<Verify>("verification", verify_names, text);
}

Result<HandicapRange> parse_handicaps(std::string_view text) {
  const auto ends = detail::split(text, '-');
  const auto first = detail::parse_number<int>(ends.front());
  const auto last = detail::parse_number<int>(ends.back());
  if (ends.size() > 2 || !first || !last || *first > *last) {
    return Error{fmt::format(
        "invalid handicap {}: use 0, 1 (no komi), 2 or more stones, or a rising range such as 2-9",
        detail::quote(text))};
  }
  return HandicapRange{*first, *last};
}

}  // namespace hoshi
