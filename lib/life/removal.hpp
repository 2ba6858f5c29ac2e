// Which rule sets remove dead stones.
#pragma once

#include "hoshi/rules.hpp"

namespace hoshi::detail::life {

/// Whether dead stones come off before the count. Otherwise the board is counted as it stands.
constexpr bool removes_dead_stones(const Rules& rules) {
  if (rules.katago) return rules.friendly_pass || rules.counting != Counting::area;
  return rules.set != RuleSet::tromp_taylor;
}

}  // namespace hoshi::detail::life
