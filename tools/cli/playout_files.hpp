// What `playout` reads and writes beside its report.
#pragma once

#include <string>
#include <vector>

#include "playout/partial_result.hpp"

namespace hoshi::cli {

/// The whole run, from the files that its parts printed. Throws BadResult.
detail::playout::PartialResult merge_files(const detail::playout::PlayoutConfig& plan,
                                           const std::vector<std::string>& paths);

/// Makes the folder, and has the run write each of its games there.
void save_games_in(const std::string& folder, PlayoutOptions& options);

/// The starting position under a heat map of who owned each point at the end.
std::string ownership_svg(const detail::playout::PlayoutConfig& plan, const PlayoutReport& report);

}  // namespace hoshi::cli
