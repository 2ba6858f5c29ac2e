// The flags and the output that the commands on data sets share.
#pragma once

#include <string>

#include "command.hpp"
#include "common/dataset.hpp"
#include "output.hpp"

namespace hoshi::cli {

namespace option {
inline const Option layout{"--layout", "NAME",
                           "alphago-zero, pgx, openspiel, leela-zero, katago or hoshi [hoshi]"};
inline const Option validation{"--validation", "SHARE", "Of the games to hold out: 0.05 or 5% [0]"};
inline const Option games_per_shard{"--games-per-shard", "N", "The games in each file"};
}  // namespace option

void print_summary(const std::string& folder, const DatasetSummary& summary);

}  // namespace hoshi::cli
