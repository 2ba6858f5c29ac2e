#include "hoshi/policy.hpp"

#include <array>

#include "core/text.hpp"

namespace hoshi {
namespace {

constexpr std::array<std::string_view, 2> playout_policy_names{"uniform", "tactical"};

}  // namespace

std::string_view name(PlayoutPolicy policy) {
  return playout_policy_names[static_cast<std::size_t>(policy)];
}

Result<PlayoutPolicy> parse_playout_policy(std::string_view text) {
  if (detail::ascii_lower(detail::trim(text)) == "random") return PlayoutPolicy::uniform;
  return detail::parse_name<PlayoutPolicy>("playout policy", playout_policy_names, text);
}

}  // namespace hoshi
