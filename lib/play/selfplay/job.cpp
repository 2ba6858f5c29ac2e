#include "play/selfplay/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "board/kernel_bridge.hpp"
#include "board/stones.hpp"
#include "core/random.hpp"
#include "dataset/folder.hpp"
#include "hoshi/outcome.hpp"
#include "hoshi/sgf.hpp"
#include "hoshi/version.hpp"
#include "os/threads.hpp"
#include "play/selfplay/options.hpp"
#include "play/selfplay/sgf_files.hpp"
#include "search/komi_guess.hpp"

namespace hoshi::detail::selfplay {
namespace {

PlayoutOptions playout_options(const SelfplayOptions& options, const Setup& setup) {
  return {.size = setup.size,
          .rules = setup.rules,
          .komi = setup.komi,
          .handicap = setup.handicap,
          .placement = setup.placement,
          .stones = setup.stones,
          .policy = playout_policy(*options.policy).value_or(PlayoutPolicy::uniform),
          .games = options.games,
          .seed = options.seed,
          .threads = 1,
          .backend = options.backend,
          .verify = Verify::none};
}

std::string rules_text(const Rules& rules) {
  Rules named = Rules::of(rules.set);
  named.ko = rules.ko;
  named.suicide = rules.suicide;
  if (rules == named) return std::string(name(rules.set));
  // Only C++ can change these, and they have no names.
  return fmt::format("{} (counting {}, compensation {}, tie {}, void cycles {})", name(rules.set),
                     static_cast<int>(rules.counting), static_cast<int>(rules.compensation),
                     static_cast<int>(rules.tie), rules.cycles_are_void);
}

/// Tells one list of start positions from another, by their SGF as that release wrote it.
std::string records_text(std::span<const Record> records, std::string_view release) {
  std::uint64_t hash = 0;
  for (const Record& record : records) {
    const Record play{record.size,  std::nullopt,   record.komi,  record.handicap,
                      record.setup, record.to_move, record.moves, record.edits};
    std::string sgf = to_sgf(play);
    sgf.replace(sgf.find(version()), version().size(), release);
    for (const unsigned char byte : sgf) hash = mix(hash + byte);
  }
  return fmt::format("{} records, {:016x}", records.size(), hash);
}

bool evens_the_komi(const SelfplayOptions& options, const Setup& setup) {
  const bool has_stones = setup.handicap.last >= 2 || !setup.stones.empty();
  return has_stones && !setup.komi && !options.komi_per_stone;
}

using Settings = std::map<std::string, std::string>;

Settings settings_of(const SelfplayOptions& options, const Setup& setup) {
  Settings settings{{"rules", rules_text(setup.rules)},
                    {"ko", std::string(name(setup.rules.ko))},
                    {"suicide", std::string(name(setup.rules.suicide))},
                    {"komi", setup.komi ? fmt::format("{}", setup.komi->points()) : "default"}};
  if (evens_the_komi(options, setup)) settings["komi"] = "even";
  if (options.mix.size() > 1) settings["sizes"] = to_string(setup.size);
  if (setup.stones.empty()) {
    const auto [first, last] = setup.handicap;
    settings["handicap"] =
        first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
    settings["placement"] = name(setup.placement);
  } else {
    settings["stones"] = board::point_list(setup.stones, setup.size);
  }
  return settings;
}

/// A setting that differs within the mix lists its value for each setup.
Settings settings_of_the_mix(const SelfplayOptions& options) {
  std::map<std::string, std::vector<std::string>> lists;
  for (std::size_t i = 0; i < options.mix.size(); ++i) {
    for (const auto& [key, value] : settings_of(options, options.mix[i]))
      lists.try_emplace(key, options.mix.size()).first->second[i] = value;
  }
  Settings settings;
  for (const auto& [key, list] : lists) {
    const bool varies = std::ranges::count(list, list.front()) < std::ssize(list);
    settings[key] = varies ? fmt::format("{}", fmt::join(list, " ")) : list.front();
  }
  return settings;
}

/// Settings that later releases added appear only where they are used, so that older data sets
/// keep their manifests.
Settings source_of(const SelfplayOptions& options) {
  Settings source{
      {"command", "selfplay"},
      {"hoshi", std::string(version())},
      {"seed", std::to_string(options.seed)},
      {"komi_spread", std::to_string(options.komi_spread)},
      // The format of a manifest calls the uniform policy "random".
      {"policy",
       options.policy == SelfplayPolicy::uniform ? "random" : std::string(name(*options.policy))},
      {"label_playouts", std::to_string(options.label_playouts)},
      {"positions_per_game",
       options.positions_per_game ? std::to_string(*options.positions_per_game) : "all"}};
  source.merge(settings_of_the_mix(options));
  if (options.playouts) source["playouts"] = std::to_string(*options.playouts);
  if (options.simulations) source["simulations"] = std::to_string(*options.simulations);
  if (options.considered) source["considered"] = std::to_string(*options.considered);
  if (options.fast_simulations) {
    source["full_share"] = fmt::format("{}", options.full_share);
    source["fast_simulations"] = std::to_string(*options.fast_simulations);
  }
  if (options.resign > 0) {
    source["resign"] = fmt::format("{}", options.resign);
    source["play_out"] = fmt::format("{}", options.play_out);
  }
  if (options.evaluator) source["evaluator_name"] = options.evaluator_name;
  if (options.network.name() != Network().name()) source["network"] = options.network.name();
  if (options.label_by_network) source["label_policy"] = "network";
  if (options.label_playouts > 0 && options.label_policy != PlayoutPolicy::uniform)
    source["label_policy"] = name(options.label_policy);
  if (options.komi_per_stone.value_or(Komi()) != Komi())
    source["komi_per_stone"] = fmt::format("{}", options.komi_per_stone->points());
  if (!options.from.empty()) source["from"] = records_text(options.from, version());
  return source;
}

}  // namespace

Result<SelfplayJob> SelfplayJob::from(const SelfplayOptions& options) {
  Result<SelfplayOptions> whole = with_defaults(options);
  if (!whole) return whole.error();
  const Result<int> threads = os::thread_count(options.threads);
  if (!threads) return threads.error();
  whole->threads = *threads;
  if (const auto kernels = board::kernels_of(options.backend); !kernels) return kernels.error();

  SelfplayJob job(*std::move(whole));
  for (const Setup& setup : job.options_.mix) {
    if (const auto added = job.add_kind(setup); !added) return added.error();
  }
  if (const auto named = job.name_evaluator(); !named) return named.error();
  if (const auto planned = job.plan_dataset(); !planned) return planned.error();
  if (const auto checked = job.check_shard_size(); !checked) return checked.error();
  return job;
}

Result<SelfplayJob> SelfplayJob::resuming(SelfplayOptions options, const std::string& folder) {
  const auto found = dataset::load_manifest(folder);
  if (!found || !*found || !(*found)->plan.source.contains("hoshi")) return from(options);
  const dataset::DatasetPlan& begun = (*found)->plan;
  if (!options.games_per_shard && begun.games == options.games)
    options.games_per_shard = begun.games_per_shard;
  Result<SelfplayJob> job = from(options);
  if (job) job->set_release(begun.source.at("hoshi"));
  return job;
}

Result<dataset::DatasetWriter> SelfplayJob::open_folder(const std::string& folder) const {
  Result<dataset::DatasetWriter> writer = dataset::DatasetWriter::open(folder, dataset_);
  if (!writer || !options_.sgf) return writer;
  if (const auto made = make_sgf_folder(folder); !made) return made.error();
  return writer;
}

void SelfplayJob::set_release(const std::string& release) {
  dataset_.source["hoshi"] = release;
  if (!options_.from.empty()) dataset_.source["from"] = records_text(options_.from, release);
  // The first two releases played every uniform game on stream 1, so their data sets go on with it.
  if (options_.policy == SelfplayPolicy::uniform && (release == "0.1.0" || release == "0.2.0")) {
    PlayoutOptions playouts = kinds_.front().playouts.options();
    playouts.stream = 1;
    kinds_.front().playouts = *playout::PlayoutConfig::from(playouts);
  }
}

Result<void> SelfplayJob::add_kind(const Setup& setup) {
  auto playouts = playout::PlayoutConfig::from(playout_options(options_, setup));
  if (!playouts) return playouts.error();
  for (std::size_t index = 0; index < options_.from.size(); ++index) {
    if (const auto fit = check_start(options_.from[index], setup.size, setup.rules); !fit) {
      return Error{fmt::format("start position {}: {}", index, fit.error().message),
                   fit.error().kind};
    }
  }

  std::vector<double> mean_komi(
      std::max(options_.from.size(), playouts->setup().handicaps().size()));
  for (std::size_t game = 0; game < mean_komi.size(); ++game) {
    const Record start = start_of(*playouts, game);
    const int stones = start.handicap >= 2 ? start.handicap : 0;
    const board::HandicapSetup usual(setup.rules, start.handicap,
                                     setup.komi ? setup.komi : start.komi);
    double& komi = mean_komi[game];
    komi = usual.komi.points() + stones * options_.komi_per_stone.value_or(Komi()).points();
    if (stones > 0 && evens_the_komi(options_, setup)) {
      const std::optional<PlayoutPolicy> policy = playout_policy(*options_.policy);
      komi = (policy ? search::guess_even_komi(start, *policy)
                     : search::guess_even_komi(start, options_.network))
                 .points();
    }
    if (!Komi::of(std::abs(komi) + options_.komi_spread)) {
      return Error{fmt::format("invalid komi spread {} around {}: keep komi from -{} to {}",
                               options_.komi_spread, komi, Komi::limit, Komi::limit)};
    }
  }
  turns_ = std::max<std::uint64_t>(turns_, mean_komi.size());
  kinds_.push_back({*std::move(playouts), std::move(mean_komi)});
  return {};
}

/// An array of a shard must stay under 4 GiB, and `policy` is the largest. The length of searched
/// games can only be estimated, but random ones are quick to count.
Result<void> SelfplayJob::check_shard_size() const {
  constexpr double max_bytes = 0x1p32;
  const BoardSize size = options_.size;
  const std::uint64_t games =
      std::max(dataset_.games_of(0).count, dataset_.games_of(dataset_.shards() - 1).count);
  const double bytes_per_move = static_cast<double>(games) * (size.points() + 1) * sizeof(float);
  const int most_kept = options_.positions_per_game.value_or(move_cap(size));
  if (bytes_per_move * most_kept < max_bytes) return {};
  double kept = typical_positions(options_);
  if (playout_policy(*options_.policy) && options_.from.empty() && kinds_.size() == 1) {
    PlayoutOptions sample = playouts(0).options();
    sample.games = std::min<std::uint64_t>(games, 10'000);
    kept = std::min<double>(most_kept, hoshi::playout(sample)->mean_moves);
  }
  if (bytes_per_move * kept < max_bytes) return {};
  return Error{
      fmt::format("a shard of {} games would pass the limit of 4 GiB for an array: keep "
                  "`games_per_shard` under {:.0f}",
                  games, 0.9 * static_cast<double>(games) * max_bytes / (bytes_per_move * kept)),
      ErrorKind::limit_exceeded};
}

/// A manifest cannot see a network's weights, but any change to them shows in its answers.
Result<void> SelfplayJob::name_evaluator() {
  if (!options_.evaluator || !options_.evaluator_name.empty()) return {};
  if (const Network* const given = options_.evaluator.network()) {
    options_.evaluator_name = given->name();
    return {};
  }
  std::uint64_t hash = 0;
  const Evaluator hashing_evaluator = [&](Leaves leaves) {
    Predictions predictions = options_.evaluator.function()(std::move(leaves));
    // Each call has one real row, and any others fill it up to the batch size.
    const std::size_t rows = std::max(1, options_.batch_size);
    for (const auto* const numbers : {&predictions.logits, &predictions.values}) {
      for (const float number : std::span(*numbers).first(numbers->size() / rows))
        hash = mix(hash + std::bit_cast<std::uint32_t>(number));
    }
    return predictions;
  };
  const Record start = pairing(0).start;
  const Game game = *replay(start, *start.rules);
  const GumbelRoot root{&game, 0, start.komi, start.handicap};
  const auto searched = gumbel_search({&root, 1}, hashing_evaluator,
                                      {.layout = options_.layout,
                                       .simulations = 8,
                                       .batch_size = options_.batch_size,
                                       .leaves_per_game = 1});
  if (!searched) return searched.error();
  options_.evaluator_name = fmt::format("answers-{:016x}", hash);
  return {};
}

Result<void> SelfplayJob::plan_dataset() {
  const auto held_out = std::llround(static_cast<double>(options_.games) * options_.validation);
  dataset_ = {.encoding = {options_.format, options_.layout, options_.size},
              .games = options_.games,
              .validation_games = static_cast<std::uint64_t>(held_out),
              .games_per_shard = *options_.games_per_shard,
              .source = source_of(options_)};
  return dataset::validate(dataset_);
}

/// The playout's own key is spent on the game's handicap stones and random moves.
std::uint64_t SelfplayJob::seed_of(std::uint64_t game) const { return ~playouts(game).key(game); }

Record SelfplayJob::start_of(const playout::PlayoutConfig& playouts, std::uint64_t game) const {
  Record start = options_.from.empty() ? playouts.setup().record(game, playouts.key(game))
                                       : options_.from[game % options_.from.size()];
  start.rules = playouts.options().rules;
  return start;
}

play::Pairing SelfplayJob::pairing(std::uint64_t game) const {
  const auto& [playouts, mean_komi] = kind_of(game);
  const std::uint64_t seed = seed_of(game);
  const int spread = options_.komi_spread;
  Random random(play::stream_key(seed, play::RandomStream::komi));
  const int step = static_cast<int>(random.below(2 * spread + 1)) - spread;
  Record start = start_of(playouts, game);
  start.komi = *Komi::of(mean_komi[game % mean_komi.size()] + step);
  const int max_moves = move_cap(start.size);
  const bool plays_out =
      play::happens(options_.play_out, play::stream_key(seed, play::RandomStream::play_out));
  return {game, std::move(start), {0, 0}, seed, max_moves, !plays_out};
}

std::vector<int> SelfplayJob::kept(std::uint64_t game, int moves) const {
  const int wanted = std::min(moves, options_.positions_per_game.value_or(moves));
  Random random(play::stream_key(seed_of(game), play::RandomStream::kept));
  std::vector<int> kept;
  for (int move = 0; move < moves; ++move) {
    if (random.below(moves - move) < wanted - kept.size()) kept.push_back(move);
  }
  return kept;
}

}  // namespace hoshi::detail::selfplay
