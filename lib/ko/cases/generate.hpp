#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "hoshi/result.hpp"
#include "ko/cases/case.hpp"

namespace hoshi::detail::ko {

inline constexpr int max_ko_cases = 100'000;
/// The searches play some 200 moves, so much longer cycles are not to be had.
inline constexpr int max_min_cycle = 180;

struct GenerateOptions {
  int count = 1000;
  /// Empty for a mix of square boards from 2×2 to 19×19.
  std::vector<BoardSize> sizes;
  /// Empty for every kind of superko.
  std::vector<KoKind> kinds;
  /// The least KoClass::cycle_length.
  int min_cycle = 0;
  std::uint64_t seed = 1;
  int threads = 0;  ///< 0 for every core.
  std::uint64_t hash_mask = board::whole_hash;
  /// Called between rounds of the search with the number of cases found; false ends the search.
  std::function<bool(int)> on_progress;
};

/// Every kind but `other`.
std::vector<KoKind> all_ko_kinds();

/// Distinct, shrunk cases: `count` of them, or fewer if the search runs dry.
///
/// Each is played from the empty board by alternate moves, Black first. Any leading part of the
/// list is spread over the sizes, kinds, cycle lengths and ways in which the rules part. The result
/// does not depend on the number of threads.
Result<std::vector<KoCase>> generate_ko_cases(const GenerateOptions& given);

/// Text that two cases share if, after their openings, they are the same but for reflection, colour
/// and a shift that brings no stone to an edge or away from one.
std::string identity(const KoCase& ko_case);

}  // namespace hoshi::detail::ko
