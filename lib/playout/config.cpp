#include "playout/config.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "batch/start_from_record.hpp"
#include "board/kernel_bridge.hpp"
#include "core/random.hpp"

namespace hoshi::detail::playout {
namespace {

/// One round of handicaps in this many is verified. It depends on no back end, so that all of
/// them verify the same games.
std::uint64_t sample_period(BoardSize size) { return std::min(32 * size.points(), 2'000); }

}  // namespace

PlayoutConfig::PlayoutConfig(PlayoutOptions options, const Stream& stream, board::GameSetup setup)
    : options_(std::move(options)), stream_(&stream), setup_(std::move(setup)) {
  options_.policy = stream.policy;
  options_.stream = stream.number;
  if (options_.weights && options_.weights->is_built_in()) options_.weights.reset();
}

Result<PlayoutConfig> PlayoutConfig::from(const PlayoutOptions& options) {
  constexpr std::uint64_t most = std::numeric_limits<std::int64_t>::max();
  if (options.games < 1 || options.games > most || options.first_game > most - options.games) {
    return Error{fmt::format("invalid run of {} games from game {}: use 1 or more, ending below {}",
                             options.games, options.first_game, most)};
  }
  if (const auto known = board::check_kernel_rules(options.rules); !known) return known.error();
  const bool implies_tactical = options.weights && !options.policy && !options.stream;
  const Result<const Stream*> stream =
      implies_tactical ? stream_of({.policy = PlayoutPolicy::tactical}) : stream_of(options);
  if (!stream) return stream.error();
  if (options.weights && (*stream)->policy != PlayoutPolicy::tactical)
    return Error{"uniform games have no weights: leave out `weights`, or use `policy` tactical"};
  if (!options.from) {
    Result<board::GameSetup> setup = board::GameSetup::create(Setup::of(options));
    if (!setup) return setup.error();
    return PlayoutConfig(options, **stream, std::move(*setup));
  }

  Result<Game> game = replay(*options.from, options.rules);
  if (!game) return game.error();
  PlayoutConfig config(options, **stream, {*options.from, options.rules, options.komi});
  config.options_.size = options.from->size;
  if (!options.komi) config.options_.komi = options.from->komi;
  config.from_record_ = std::make_shared<batch::StartFromRecord>(std::move(*game));
  return config;
}

std::string PlayoutConfig::stream_text() const {
  const std::string text = fmt::format("stream {}", stream_->number);
  return options_.weights ? text + " with the weights " + options_.weights->name() : text;
}

std::uint64_t PlayoutConfig::key(std::uint64_t game) const { return key_of(options_.seed, game); }

std::uint64_t PlayoutConfig::first_verified_from(std::uint64_t game) const {
  if (options_.verify == Verify::all) return game;
  if (options_.verify == Verify::none) return std::numeric_limits<std::uint64_t>::max();
  // A round holds each handicap once. A run begins with one, so that every run is checked.
  const std::uint64_t handicaps = setup_.handicaps().size();
  if (game < options_.first_game + handicaps) return game;
  const std::uint64_t period = sample_period(options_.size);
  for (std::uint64_t block = game / handicaps / period;; ++block) {
    const std::uint64_t round =
        block * period + (block == 0 ? 0 : key_of(~options_.seed, block) % period);
    if (round >= game / handicaps) return std::max(game, round * handicaps);
  }
}

Stones PlayoutConfig::common_stones() const {
  if (from_record_) return board::from_kernel(from_record_->start().stones);
  PointSet common = setup_.handicaps().front().stones;
  for (const board::HandicapSetup& handicap : setup_.handicaps()) common &= handicap.stones;
  return {common, {}};
}

}  // namespace hoshi::detail::playout
