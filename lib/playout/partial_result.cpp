#include "playout/partial_result.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace hoshi::detail::playout {
namespace {

Error missing(std::uint64_t begin, std::uint64_t end) {
  return {fmt::format(
      "no part holds games {0} to {1}: name every part, or play them with `first_game` {0} "
      "`games` {2} `shard` 0/1",
      begin, end - 1, end - begin)};
}

}  // namespace

Result<PartialResult> merge(const PlayoutConfig& config, std::vector<PartialResult> parts) {
  std::erase_if(parts, [](const PartialResult& part) { return part.games == 0; });
  std::sort(parts.begin(), parts.end(), [](const PartialResult& a, const PartialResult& b) {
    return a.first_game < b.first_game;
  });
  const std::uint64_t begin = config.options().first_game;
  const std::uint64_t end = begin + config.options().games;

  PartialResult whole{.first_game = begin};
  Tally tally(config);
  for (const PartialResult& part : parts) {
    const std::uint64_t next = begin + whole.games;
    if (part.first_game < begin || part.first_game + part.games > end) {
      return Error{fmt::format(
          "a part holds games {} to {}, but the run is games {} to {}: use the `games` and "
          "`first_game` that the parts were given",
          part.first_game, part.first_game + part.games - 1, begin, end - 1)};
    }
    if (part.first_game < next) {
      return Error{fmt::format("two parts hold game {}: name each part once", part.first_game)};
    }
    if (part.first_game > next) return missing(next, part.first_game);
    tally.merge(part.totals);
    whole.games += part.games;
    whole.threads = std::max(whole.threads, part.threads);
    whole.seconds += part.seconds;
  }
  if (begin + whole.games < end) return missing(begin + whole.games, end);
  whole.totals = tally.totals();
  whole.backend = parts.front().backend;
  return whole;
}

PlayoutReport report_of(const PlayoutConfig& config, const PartialResult& part) {
  Tally tally(config);
  tally.merge(part.totals);
  PlayoutReport report = tally.report();
  report.interrupted = part.games < config.options().games;
  report.backend = part.backend;
  report.threads = part.threads;
  report.seconds = part.seconds;
  report.next_game = part.first_game + part.games;
  report.start = config.common_stones();
  return report;
}

}  // namespace hoshi::detail::playout
