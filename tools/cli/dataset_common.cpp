#include "dataset_common.hpp"

#include <fmt/format.h>

#include "core/text.hpp"

namespace hoshi::cli {

void print_summary(const std::string& folder, const DatasetSummary& summary) {
  fmt::print("{}: {} of {} in {}{}\n", detail::printable(folder),
             counted(summary.positions, "position"), counted(summary.games, "game"),
             counted(summary.shards, "shard"), summary.complete ? "" : " so far; it is unfinished");
}

}  // namespace hoshi::cli
