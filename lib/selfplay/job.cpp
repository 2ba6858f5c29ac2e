#include "selfplay/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "board/kernel_bridge.hpp"
#include "core/random.hpp"
#include "hoshi/version.hpp"
#include "os/threads.hpp"
#include "selfplay/options.hpp"

namespace hoshi::detail::selfplay {
namespace {

PlayoutOptions playout_options(const SelfplayOptions& options) {
  return {.size = options.size,
          .rules = options.rules,
          .komi = options.komi,
          .handicap = options.handicap,
          .placement = options.placement,
          .stones = options.stones,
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

std::map<std::string, std::string> source_of(const SelfplayOptions& options) {
  std::map<std::string, std::string> source{
      {"command", "selfplay"},
      {"hoshi", std::string(version())},
      {"seed", std::to_string(options.seed)},
      {"rules", rules_text(options.rules)},
      {"ko", std::string(name(options.rules.ko))},
      {"suicide", std::string(name(options.rules.suicide))},
      {"komi", options.komi ? fmt::format("{}", options.komi->points()) : "default"},
      {"komi_spread", std::to_string(options.komi_spread)},
      {"policy", std::string(name(*options.policy))},
      {"label_playouts", std::to_string(options.label_playouts)},
      {"positions_per_game",
       options.positions_per_game ? std::to_string(*options.positions_per_game) : "all"}};
  if (options.stones.empty()) {
    const auto [first, last] = options.handicap;
    source["handicap"] = first == last ? std::to_string(first) : fmt::format("{}-{}", first, last);
    source["placement"] = name(options.placement);
  }
  for (const Point point : options.stones) {
    std::string& stones = source["stones"];
    stones += (stones.empty() ? "" : ",") + to_string(point, options.size);
  }
  if (options.playouts) source["playouts"] = std::to_string(*options.playouts);
  if (options.simulations) source["simulations"] = std::to_string(*options.simulations);
  if (options.considered) source["considered"] = std::to_string(*options.considered);
  if (options.evaluator) source["evaluator_name"] = options.evaluator_name;
  return source;
}

}  // namespace

SelfplayJob::SelfplayJob(SelfplayOptions options, playout::PlayoutConfig playouts)
    : options_(std::move(options)), playouts_(std::move(playouts)) {}

Result<SelfplayJob> SelfplayJob::from(const SelfplayOptions& options) {
  Result<SelfplayOptions> whole = with_defaults(options);
  if (!whole) return whole.error();
  const Result<int> threads = os::thread_count(options.threads);
  if (!threads) return threads.error();
  whole->threads = *threads;
  if (const auto kernels = board::kernels_of(options.backend); !kernels) return kernels.error();
  Result<playout::PlayoutConfig> playouts = playout::PlayoutConfig::from(playout_options(options));
  if (!playouts) return playouts.error();

  SelfplayJob job(*std::move(whole), *std::move(playouts));
  if (const auto checked = job.check_komi(); !checked) return checked.error();
  if (const auto named = job.name_evaluator(); !named) return named.error();
  if (const auto planned = job.plan_dataset(); !planned) return planned.error();
  return job;
}

Result<void> SelfplayJob::check_komi() const {
  for (const board::HandicapSetup& setup : playouts_.setup().handicaps()) {
    if (!Komi::of(std::abs(setup.komi.points()) + options_.komi_spread)) {
      return Error{fmt::format("invalid komi spread {} around {}: keep komi from -{} to {}",
                               options_.komi_spread, setup.komi.points(), Komi::limit,
                               Komi::limit)};
    }
  }
  return {};
}

/// A manifest cannot see a network's weights, but any change to them shows in its answers.
Result<void> SelfplayJob::name_evaluator() {
  if (!options_.evaluator || !options_.evaluator_name.empty()) return {};
  std::uint64_t hash = 0;
  const Evaluator hashing_evaluator = [&](Leaves leaves) {
    Predictions predictions = options_.evaluator(std::move(leaves));
    for (const auto* const numbers : {&predictions.logits, &predictions.values}) {
      for (const float number : *numbers) hash = mix(hash + std::bit_cast<std::uint32_t>(number));
    }
    return predictions;
  };
  const Game game = start(0);
  const dataset::GameFacts first = facts(0);
  const GumbelRoot root{&game, first.number, first.komi, first.handicap};
  const auto searched =
      gumbel_search({&root, 1}, hashing_evaluator, {.layout = options_.layout, .simulations = 8});
  if (!searched) return searched.error();
  options_.evaluator_name = fmt::format("answers-{:016x}", hash);
  return {};
}

Result<void> SelfplayJob::plan_dataset() {
  const auto held_out = std::llround(static_cast<double>(options_.games) * options_.validation);
  dataset_ = {.encoding = {ShardFormat::npz, options_.layout, options_.size, options_.symmetries},
              .games = options_.games,
              .validation_games = static_cast<std::uint64_t>(held_out),
              .games_per_shard = *options_.games_per_shard,
              .source = source_of(options_)};
  return dataset::validate(dataset_);
}

GumbelOptions SelfplayJob::gumbel_options() const {
  return {.layout = options_.layout,
          .simulations = *options_.simulations,
          .considered = *options_.considered,
          .seed = options_.seed,
          .threads = options_.threads};
}

dataset::GameFacts SelfplayJob::facts(std::uint64_t game) const {
  const board::HandicapSetup& setup = playouts_.setup().handicap_of(game);
  const int spread = options_.komi_spread;
  const auto step = static_cast<int>(Random(key(game, RandomStream::komi)).below(2 * spread + 1));
  return {game, *Komi::of(setup.komi.points() + step - spread), setup.handicap};
}

Game SelfplayJob::start(std::uint64_t game) const {
  const board::StartPosition position = playouts_.start(game);
  return {*Board::from_stones(options_.size, position.stones), position.to_move, options_.rules};
}

std::uint64_t SelfplayJob::key(std::uint64_t game, RandomStream stream, std::uint64_t move) const {
  // The game's own key is spent on its handicap stones, random moves and Gumbel noise.
  return key_of(key_of(~playouts_.key(game), static_cast<std::uint64_t>(stream)), move);
}

std::vector<int> SelfplayJob::kept(std::uint64_t game, int moves) const {
  const int wanted = std::min(moves, options_.positions_per_game.value_or(moves));
  Random random(key(game, RandomStream::kept));
  std::vector<int> kept;
  for (int move = 0; move < moves; ++move) {
    if (random.below(moves - move) < wanted - kept.size()) kept.push_back(move);
  }
  return kept;
}

}  // namespace hoshi::detail::selfplay
