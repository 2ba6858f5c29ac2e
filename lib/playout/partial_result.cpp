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

/// A part verifies its own first games too. Those are not counted, so that the sums do not depend
/// on how the run was split.
void count_only_the_sample(const PlayoutConfig& whole, PartialResult& part) {
  if (part.version == 1 || whole.options().verify == Verify::none) return;
  const std::uint64_t first_games = std::min<std::uint64_t>(part.games, part.totals.groups.size());
  for (std::uint64_t game = part.first_game; game < part.first_game + first_games; ++game) {
    std::uint64_t& verified = part.totals.groups[whole.setup().index_of(game)].verified;
    if (whole.first_verified_from(game) != game && verified > 0) --verified;
  }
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
  for (PartialResult& part : parts) {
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
    if (config.options().from && part.version != parts.front().version) {
      return Error{
          "the parts come from releases that count the games from a record differently: "
          "play the older ones again"};
    }
    count_only_the_sample(config, part);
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
