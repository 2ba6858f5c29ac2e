#include "playout/config.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "board/kernel_bridge.hpp"
#include "board/stones.hpp"
#include "core/random.hpp"
#include "playout/start_from_record.hpp"

namespace hoshi::detail::playout {
namespace {

/// One round of handicaps in this many is verified. It depends on no back end, so that all of
/// them verify the same games.
std::uint64_t sample_period(BoardSize size) { return std::min(160 * size.points(), 10'000); }

}  // namespace

Result<PlayoutConfig> PlayoutConfig::from(const PlayoutOptions& options) {
  constexpr std::uint64_t most = std::numeric_limits<std::int64_t>::max();
  if (options.games < 1 || options.games > most || options.first_game > most - options.games) {
    return Error{fmt::format("invalid run of {} games from game {}: use 1 or more, ending below {}",
                             options.games, options.first_game, most)};
  }
  PlayoutConfig plan(options);
  const Result<void> added = options.from             ? plan.add_record()
                             : options.stones.empty() ? plan.add_handicaps()
                                                      : plan.add_named_stones();
  if (!added) return added.error();
  return plan;
}

Result<void> PlayoutConfig::add_record() {
  const Record& record = *options_.from;
  const Result<Game> game = replay(record, options_.rules);
  if (!game) return game.error();
  options_.size = record.size;
  if (!options_.komi) options_.komi = record.komi;
  resumption_ = std::make_shared<StartFromRecord>(*game);
  add_terms(record.handicap, {});
  return {};
}

Result<void> PlayoutConfig::add_named_stones() {
  if (auto checked = board::check_stones(options_.size, {options_.stones, {}}); !checked)
    return checked;
  const int count = options_.stones.size();
  if (count < 2 || count == options_.size.points()) {
    return Error{
        fmt::format("invalid handicap of {} named stone{}: name at least 2 points, and "
                    "leave at least 1 empty",
                    count, count == 1 ? "" : "s")};
  }
  add_terms(count, options_.stones);
  return {};
}

Result<void> PlayoutConfig::add_handicaps() {
  const auto [first, last] = options_.handicap;
  if (first > last) {
    return Error{
        fmt::format("invalid handicap {}-{}: use a rising range such as 2-9", first, last)};
  }
  for (const int end : {first, last}) {
    const auto stones = handicap_stones(options_.size, end, options_.placement);
    if (!stones) return stones.error();
  }
  for (int handicap = first; handicap <= last; ++handicap) {
    const bool drawn = options_.placement == Placement::free;
    add_terms(handicap,
              drawn ? PointSet() : *handicap_stones(options_.size, handicap, options_.placement));
  }
  return {};
}

void PlayoutConfig::add_terms(int handicap, const PointSet& stones) {
  terms_.push_back({handicap, options_.komi.value_or(default_komi(options_.rules.set, handicap)),
                    compensation_points(options_.rules.compensation, handicap), stones});
}

std::uint64_t PlayoutConfig::key(std::uint64_t game) const { return key_of(options_.seed, game); }

StartPosition PlayoutConfig::opening(std::uint64_t game) const {
  const HandicapSetup& terms = terms_[terms_index(game)];
  StartPosition opening{{terms.stones, {}}, first_to_move(terms.handicap)};
  if (options_.placement == Placement::free && options_.stones.empty()) {
    opening.stones.black =
        *handicap_stones(options_.size, terms.handicap, Placement::free, key(game));
  }
  return opening;
}

bool PlayoutConfig::is_verified(std::uint64_t game) const {
  if (options_.verify != Verify::sample) return options_.verify == Verify::all;
  // A round holds each handicap once. The first is always taken, so that short runs are checked.
  const std::uint64_t round = game / terms_.size();
  const std::uint64_t period = sample_period(options_.size);
  const std::uint64_t block = round / period;
  return round % period == (block == 0 ? 0 : key_of(~options_.seed, block) % period);
}

Stones PlayoutConfig::common_stones() const {
  if (resumption_) return board::from_kernel(resumption_->start().stones);
  PointSet common = terms_.front().stones;
  for (const HandicapSetup& terms : terms_) common &= terms.stones;
  return {common, {}};
}

}  // namespace hoshi::detail::playout
