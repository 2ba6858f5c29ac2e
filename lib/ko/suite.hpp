// Cases as files. docs/reference/ko-cases.md describes the folder.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "hoshi/result.hpp"
#include "ko/case.hpp"

namespace hoshi::detail::ko {

inline constexpr int ko_suite_version = 1;

/// The case as SGF, under a rule set that allows its earlier moves and, if one does, bars the last.
std::string case_sgf(const JudgedCase& ko_case, std::string_view comment);

/// Writes cases without setup stones into a folder, as fill_folder() does.
Result<void> write_suite(std::span<const JudgedCase> cases, const std::string& folder,
                         const KoSuiteRun& run);

}  // namespace hoshi::detail::ko
