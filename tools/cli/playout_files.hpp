// What `playout` reads and writes beside its report.
#pragma once

#include <string>
#include <vector>

#include "hoshi/playout.hpp"

namespace hoshi::cli {

/// The whole run, from the files that its parts printed. Throws BadResult.
PlayoutReport merge_files(const PlayoutOptions& run, const std::vector<std::string>& paths);

/// Makes the folder, and has the run write each of its games there.
void save_games_in(const std::string& folder, PlayoutOptions& options);

/// The starting position under a heat map of who owned each point at the end.
std::string ownership_svg(BoardSize size, const PlayoutReport& report);

}  // namespace hoshi::cli
