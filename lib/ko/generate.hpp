// Generates a varied set of distinct ko cases.
#pragma once

#include <string>
#include <vector>

#include "hoshi/result.hpp"
#include "ko/case.hpp"

namespace hoshi::detail::ko {

/// Every kind but `other`.
std::vector<KoKind> all_ko_kinds();

struct JudgedCases {
  std::vector<JudgedCase> cases;
  bool interrupted = false;
};

/// Returns the cases of hoshi::generate_ko_cases() with their verdicts.
Result<JudgedCases> generate(const KoCaseOptions& given);

/// Text that two cases share if, after their prefixes, they are the same but for reflection, colour
/// and a shift that brings no stone to an edge or away from one.
std::string canonical_key(const JudgedCase& ko_case);

}  // namespace hoshi::detail::ko
