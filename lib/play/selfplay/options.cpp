#include "play/selfplay/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

#include "core/text.hpp"
#include "dataset/plan.hpp"
#include "hoshi/search.hpp"

namespace hoshi {
namespace {

constexpr std::array<std::string_view, 4> policy_names{"uniform", "tactical", "mcts", "gumbel"};

constexpr int default_playouts = 16;
constexpr int most_games_per_shard = 100'000;
constexpr std::size_t longest_name = 200;

int typical_moves(BoardSize size) { return size.points() * 5 / 4; }

BoardSize frame_of(std::span<const Setup> mix) {
  int columns = 1;
  int rows = 1;
  for (const Setup& setup : mix) {
    columns = std::max(columns, setup.size.columns());
    rows = std::max(rows, setup.size.rows());
  }
  return *BoardSize::of(columns, rows);
}

Result<void> check_policy(const SelfplayOptions& options) {
  const bool is_gumbel = options.policy == SelfplayPolicy::gumbel;
  if (is_gumbel && !options.evaluator) {
    return Error{"the gumbel policy needs an evaluator: give one in Python or C++, or use mcts"};
  }
  struct Setting {
    std::string_view name;
    bool is_given;
    SelfplayPolicy owner;
  };
  for (const Setting& setting : std::to_array<Setting>({
           {"playouts", options.playouts.has_value(), SelfplayPolicy::mcts},
           {"simulations", options.simulations.has_value(), SelfplayPolicy::gumbel},
           {"considered", options.considered.has_value(), SelfplayPolicy::gumbel},
           {"evaluator", static_cast<bool>(options.evaluator), SelfplayPolicy::gumbel},
           {"evaluator_name", !options.evaluator_name.empty(), SelfplayPolicy::gumbel},
           {"batch_size", options.batch_size != 0, SelfplayPolicy::gumbel},
       })) {
    if (setting.is_given && options.policy != setting.owner) {
      return Error{fmt::format("`{}` is a setting of the {} policy, not of {}: leave it out",
                               setting.name, name(setting.owner), name(*options.policy))};
    }
  }
  if (playout_policy(*options.policy) && (options.full_share != 1 || options.resign != 0)) {
    return Error{fmt::format("`{}` needs a search, which the {} policy lacks: leave it out",
                             options.resign != 0 ? "resign" : "full_share", name(*options.policy))};
  }
  if (options.fast_simulations && options.full_share == 1)
    return Error{"`fast_simulations` needs `full_share`: give the share of full searches"};
  if (options.play_out != SelfplayOptions().play_out && options.resign == 0)
    return Error{"`play_out` needs `resign`: give the win rate below which a player resigns"};
  if (options.format == ShardFormat::leela_zero)
    return Error{"self-play does not write the `format` leela-zero: use npz or katago"};
  if (options.label_by_network && options.label_playouts > 0)
    return Error{"a network's labels need no `label_playouts`: leave them out"};
  if (options.label_policy != SelfplayOptions().label_policy && options.label_playouts == 0) {
    return Error{"`label_policy` needs `label_playouts`: give their number"};
  }
  return {};
}

Result<void> check_ranges(const SelfplayOptions& options) {
  struct Range {
    std::string_view name;
    std::optional<int> value;
    int least;
    int most;
  };
  constexpr int any = 1'000'000;
  for (const Range& range : std::to_array<Range>({
           {"number of playouts", options.playouts, 1, SearchOptions::max_playouts},
           {"number of simulations", options.simulations, 1, GumbelOptions::max_simulations},
           {"number of fast simulations", options.fast_simulations, 1,
            GumbelOptions::max_simulations},
           {"number of considered moves", options.considered, 1, any},
           {"number of label playouts", options.label_playouts, 0,
            SelfplayOptions::max_label_playouts},
           {"number of positions per game", options.positions_per_game, 1, any},
           {"komi spread", options.komi_spread, 0, Komi::limit},
           {"batch size", options.batch_size, 0, GumbelOptions::max_batch_size},
       })) {
    if (range.value && (*range.value < range.least || *range.value > range.most)) {
      return Error{fmt::format("invalid {} {}: use {} to {}", range.name, *range.value, range.least,
                               range.most)};
    }
  }
  if (const auto games = options.games_per_shard;
      games && (*games < 1 || *games > most_games_per_shard)) {
    return Error{fmt::format("invalid number of games per shard {}: use 1 to {}", *games,
                             most_games_per_shard)};
  }
  for (const auto& [name, share] : {std::pair("validation", options.validation),
                                    {"resign", options.resign},
                                    {"play_out", options.play_out}}) {
    if (!(share >= 0 && share <= 1))
      return Error{fmt::format("invalid `{}` {}: use 0 to 1", name, share)};
  }
  if (!(options.full_share > 0 && options.full_share <= 1))
    return Error{fmt::format("invalid `full_share` {}: use above 0, up to 1", options.full_share)};
  if (options.mix.size() > SelfplayOptions::max_mix) {
    return Error{fmt::format("the mix has {} kinds of game: use at most {}", options.mix.size(),
                             SelfplayOptions::max_mix)};
  }
  if (options.share.index >= options.share.count) {
    return Error{fmt::format("invalid shard {}/{}: use I/N with I from 0 to N - 1",
                             options.share.index, options.share.count)};
  }
  if (options.evaluator_name.size() > longest_name) {
    return Error{fmt::format("invalid evaluator name {}: use at most {} bytes",
                             detail::quote(options.evaluator_name), longest_name)};
  }
  return {};
}

/// A power of two that takes one core under a minute and unpacks to under 100 MB. A run resumes
/// only with the same number, so it follows from the options alone and not from the machine.
std::uint64_t default_games_per_shard(const SelfplayOptions& options) {
  constexpr double seconds_per_shard = 45;
  constexpr double points_per_shard = 8e6;
  constexpr double playout_moves_per_second = 30e6;
  constexpr double evaluated_points_per_second = 600e3;
  const double most = options.policy == SelfplayPolicy::gumbel ? 256 : 1024;
  const double moves = typical_moves(options.size);
  const double kept = detail::selfplay::typical_positions(options);
  const double evaluations =
      moves * options.playouts.value_or(0) + (options.label_by_network ? kept : 0);
  const double seconds = evaluations * options.size.points() / evaluated_points_per_second +
                         kept * options.label_playouts * moves / 2 / playout_moves_per_second;
  const double by_time = seconds_per_shard / std::max(seconds, 1e-6);
  const double by_size = points_per_shard / (kept * options.size.points());
  const auto games = static_cast<std::uint64_t>(std::clamp(std::min(by_time, by_size), 1.0, most));
  // The held-out games begin a shard of their own.
  return std::max(std::bit_floor(games), options.games / (detail::dataset::max_shards - 1) + 1);
}

}  // namespace

std::string_view name(SelfplayPolicy policy) { return policy_names.at(static_cast<int>(policy)); }

Result<SelfplayPolicy> parse_selfplay_policy(std::string_view text) {
  const Result<PlayoutPolicy> playouts = parse_playout_policy(text);
  return detail::parse_name<SelfplayPolicy>("policy", policy_names,
                                            playouts ? name(*playouts) : text);
}

std::optional<PlayoutPolicy> playout_policy(SelfplayPolicy policy) {
  if (policy == SelfplayPolicy::uniform) return PlayoutPolicy::uniform;
  if (policy == SelfplayPolicy::tactical) return PlayoutPolicy::tactical;
  return std::nullopt;
}

Result<void> check_start(const Record& record, BoardSize size, const Rules& rules) {
  if (record.size != size) {
    return Error{fmt::format("it is on a {} board and the first is on {}: use one size",
                             to_string(record.size), to_string(size))};
  }
  if (record.handicap < 0 || record.handicap > size.points()) {
    return Error{fmt::format("invalid handicap {}: use 0 to {}", record.handicap, size.points())};
  }
  const Result<Game> game = replay(record, rules);
  if (!game) return game.error();
  if (game->is_over()) return Error{"two passes have ended its game: start from an earlier `move`"};
  return {};
}

int detail::selfplay::typical_positions(const SelfplayOptions& options) {
  const int moves = typical_moves(options.size);
  return std::min(moves, options.positions_per_game.value_or(moves));
}

Result<SelfplayOptions> detail::selfplay::with_defaults(SelfplayOptions options) {
  if (options.mix.empty()) options.mix = {Setup::of(options)};
  for (Setup& setup : options.mix) {
    if (options.from.empty()) break;
    setup = {options.from.front().size, setup.rules, setup.komi, {}, setup.placement};
  }
  options.size = frame_of(options.mix);
  if (!options.policy) {
    options.policy = options.evaluator ? SelfplayPolicy::gumbel : SelfplayPolicy::mcts;
  }
  if (const auto checked = check_policy(options); !checked) return checked.error();
  if (const auto checked = check_ranges(options); !checked) return checked.error();
  if (options.policy == SelfplayPolicy::mcts) {
    options.playouts = options.playouts.value_or(default_playouts);
  } else if (options.policy == SelfplayPolicy::gumbel) {
    options.simulations = options.simulations.value_or(GumbelOptions().simulations);
    options.considered = options.considered.value_or(GumbelOptions().considered);
  }
  if (options.full_share < 1 && !options.fast_simulations) {
    const int full = options.playouts ? *options.playouts : *options.simulations;
    options.fast_simulations = std::clamp(full / 4, 1, GumbelOptions::max_simulations);
  }
  if (const Network* const network = options.evaluator.network()) options.network = *network;
  if (!options.games_per_shard) {
    options.games_per_shard = default_games_per_shard(options);
    if (*options.games_per_shard > most_games_per_shard) {
      return Error{fmt::format("invalid number of games {}: a data set holds fewer than {}",
                               options.games, most_games_per_shard * (dataset::max_shards - 1))};
    }
  }
  return options;
}

}  // namespace hoshi
