// Writes a set of files into a folder, so that a second run completes an interrupted one.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "hoshi/ko_cases.hpp"

namespace hoshi::detail::ko {

struct PlannedFile {
  std::string name;
  std::function<std::string()> content;
};

/// Makes the folder and writes the files in order. One that is already there must hold its content
/// or the start of it, as after an interruption; otherwise this fails before it writes any.
///
/// The files of a run that is not finished are listed in UNFINISHED, with their checksums. A later
/// run with the same settings replaces those that are unchanged, unless it has fewer.
Result<void> fill_folder(const std::string& folder, std::span<const PlannedFile> files,
                         const KoSuiteRun& run);

}  // namespace hoshi::detail::ko
