// What the commands that write data sets share.
#pragma once

#include <string>

#include "command.hpp"
#include "hoshi/dataset.hpp"
#include "output.hpp"

namespace hoshi::cli {

namespace option {
inline const Option layout{"--layout", "NAME",
                           "alphago-zero, pgx, openspiel, leela-zero or hoshi [hoshi]"};
inline const Option symmetries{
    "--symmetries", "", "Write each position in all eight orientations; four on a rectangle"};
inline const Option validation{"--validation", "SHARE", "Of the games to hold out: 0.05 or 5% [0]"};
inline const Option games_per_shard{"--games-per-shard", "N", "The games in each file"};
}  // namespace option

/// From 0 to 1. Throws BadResult.
double read_validation(const Arguments& arguments);

/// `games`, `positions`, `shards` and `complete`.
Json summary_json(const DatasetSummary& summary);
void print_summary(const std::string& folder, const DatasetSummary& summary);

}  // namespace hoshi::cli
