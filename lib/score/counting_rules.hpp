// What the options of Rules mean for the count.
#pragma once

#include "hoshi/rules.hpp"

namespace hoshi::detail::scoring {

/// Whether dead stones come off before the count. Otherwise the board is counted as it stands.
constexpr bool removes_dead_stones(const Rules& rules) {
  if (rules.katago) return rules.friendly_pass || rules.counting != Counting::area;
  return rules.set != RuleSet::tromp_taylor;
}

/// Returns the tax that applies, which is never `by_counting`.
constexpr Tax tax_of(const Rules& rules) {
  if (rules.counting == Counting::prisoners) return Tax::all;
  if (rules.tax != Tax::by_counting) return rules.tax;
  return rules.counting == Counting::area ? Tax::none : Tax::seki;
}

}  // namespace hoshi::detail::scoring
