// Generates a varied set of distinct ko cases.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "hoshi/result.hpp"
#include "ko/case.hpp"

namespace hoshi::detail::ko {

/// Every kind but `other`.
std::vector<KoKind> all_ko_kinds();

/// What hoshi::generate_ko_cases() returns, with the verdicts. Tests narrow the `hash_mask`.
Result<std::vector<JudgedCase>> generate(const KoCaseOptions& given,
                                         std::uint64_t hash_mask = board::whole_hash);

/// Text that two cases share if, after their prefixes, they are the same but for reflection, colour
/// and a shift that brings no stone to an edge or away from one.
std::string canonical_key(const JudgedCase& ko_case);

}  // namespace hoshi::detail::ko
