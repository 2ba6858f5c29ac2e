// VectorEnv: episodes, rewards and automatic resets on top of the stepping kernels.
#include "hoshi/vector_env.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <mutex>
#include <vector>

#include "batch/batch_node.hpp"
#include "board/game_setup.hpp"
#include "core/lengths.hpp"
#include "core/random.hpp"
#include "env/lazy_batch.hpp"
#include "env/stepper.hpp"
#include "hoshi/board.hpp"
#include "hoshi/outcome.hpp"
#include "hoshi/rollout.hpp"
#include "os/affinity_arena.hpp"
#include "os/threads.hpp"

namespace hoshi {
namespace {

using detail::check_length;
using detail::env::Stepper;
using Range = Stepper::Range;

constexpr std::size_t max_envs = 1 << 24;
constexpr int max_moves_limit = 1'000'000;

/// The games that go through all the stages of a step while they are in the cache.
constexpr std::size_t block_size = 64;
/// With fewer observation bytes than this to write, a thread costs more than it saves.
constexpr std::size_t min_bytes_per_thread = 128 << 10;

/// The state of one game that the kernel does not report.
struct TurnState {
  int moves = 0;
  Color to_move = Color::black;
  bool after_pass = false;
  bool is_over = false;
  bool opponent_moves = false;  ///< Whether it is the built-in opponent's turn.
};

/// What holds for one whole game.
struct GameSettings {
  Komi komi;
  int handicap = 0;
  ByColor<int> earlier_prisoners;  ///< Taken before set_state(), so unknown to the kernel.
};

/// The first failure among the lengths of arrays that may also be empty.
class LengthChecker {
 public:
  explicit LengthChecker(std::size_t rows) : rows_(rows) {}

  template <class T>
  LengthChecker& add(std::string_view what, std::span<T> array, std::size_t row = 1) {
    if (result_ && !array.empty()) result_ = check_length(what, array.size(), rows_ * row);
    return *this;
  }

  LengthChecker& add(const VectorEnv::Observations& observations, const Stepper& stepper) {
    return add("planes", observations.planes, stepper.observation_bytes())
        .add("masks", observations.masks, stepper.action_count())
        .add("to_move", observations.to_move)
        .add("komi", observations.komi)
        .add("handicap", observations.handicap)
        .add("global_features", observations.global_features, stepper.global_features());
  }

  LengthChecker& add(const VectorEnv::Outcomes& outcomes) {
    return add("rewards", outcomes.rewards)
        .add("scores", outcomes.scores)
        .add("terminated", outcomes.terminated)
        .add("truncated", outcomes.truncated);
  }

  Result<void> result() const { return result_; }

 private:
  std::size_t rows_;
  Result<void> result_;
};

template <class T>
void put(std::span<T> array, std::size_t index, T value) {
  if (!array.empty()) array[index] = value;
}

template <class T>
void clear(std::span<T> array, Range range) {
  if (!array.empty()) std::ranges::fill(array.subspan(range.first, range.count), T{});
}

}  // namespace

class VectorEnv::State {
 public:
  State(const VectorEnvOptions& options, detail::board::GameSetup setup, Stepper stepper,
        int threads)
      : options_(options),
        setup_(std::move(setup)),
        stepper_(std::move(stepper)),
        arena_(threads),
        turns_(options.num_envs),
        settings_(options.num_envs),
        random_states_(options.num_envs),
        lazy_batch_(options_),
        katago_games_(options.layout == Layout::katago ? options.num_envs : 0),
        random_words_(options.num_envs),
        actions_(options.num_envs) {
    for_each_block([&](Range block) {
      for (std::size_t i = block.first; i < block.first + block.count; ++i) reseed(i, 1 + i);
    });
    if (options_.opponent) reply({}, {}, {});
  }

  const VectorEnvOptions& options() const { return options_; }
  const Stepper& stepper() const { return stepper_; }

  void reset(const Observations& observations, std::span<const std::uint64_t> seeds,
             std::span<const bool> which) {
    const std::scoped_lock lock(mutex_);
    for_each_block([&](Range block) {
      for (std::size_t i = block.first; i < block.first + block.count; ++i) {
        if (!which.empty() && !which[i]) continue;
        seeds.empty() ? begin_next_game(i) : reseed(i, seeds[i]);
      }
      if (!options_.opponent) observe(block, observations);
    });
    if (options_.opponent) reply(observations, {}, {});
  }

  Result<void> step(std::span<const std::int64_t> actions, const Observations& observations,
                    const Outcomes& outcomes, const Observations& last) {
    const std::scoped_lock lock(mutex_);
    if (auto valid = validate_and_copy(actions); !valid) return valid;
    for_each_block([&](Range block) {
      stepper_.step(block, actions_.data());
      clear(outcomes.rewards, block);
      clear(outcomes.scores, block);
      clear(outcomes.terminated, block);
      clear(outcomes.truncated, block);
      for (std::size_t i = block.first; i < block.first + block.count; ++i) {
        turns_[i].is_over ? begin_next_game(i) : advance(i, outcomes, last);
      }
      if (!options_.opponent) observe(block, observations);
    });
    if (options_.opponent) reply(observations, outcomes, last);
    return {};
  }

  void random_actions(std::span<std::int64_t> actions) {
    const std::scoped_lock lock(mutex_);
    std::ranges::transform(random_states_, random_words_.begin(), [](RandomState& state) {
      return detail::Random(detail::mix(~state.seed)).discard(state.draws++).next();
    });
    stepper_.choose(random_words_.data(), actions_.data());
    std::ranges::copy(actions_, actions.begin());
  }

  Stones stones(std::size_t index) {
    const std::scoped_lock lock(mutex_);
    return stepper_.ending(index).stones;
  }

  GameBatch state() {
    const std::scoped_lock lock(mutex_);
    std::vector<Komi> komi;
    std::vector<int> handicaps;
    for (const GameSettings& game : settings_) {
      komi.push_back(game.komi);
      handicaps.push_back(game.handicap);
    }
    return *positions().with_komi(komi)->with_handicaps(handicaps);
  }

  std::vector<RandomState> random_states() {
    const std::scoped_lock lock(mutex_);
    return random_states_;
  }

  void set_state(const GameBatch& games, const Observations& observations,
                 std::span<const RandomState> random_states) {
    const std::scoped_lock lock(mutex_);
    restored_ = games;
    lazy_batch_.assign(games);
    std::ranges::copy(random_states, random_states_.begin());
    for_each_block([&](Range block) {
      for (std::size_t i = block.first; i < block.first + block.count; ++i) {
        const int moves = games.move_count(i);
        const detail::batch::BatchNode& node = games.detail_node(i);
        turns_[i] = {moves, games.to_move(i), node.passes() > 0,
                     games.is_over(i) || moves >= *options_.max_moves};
        settings_[i] = {games.komi(i), games.handicap(i), node.prisoners()};
        stepper_.start(i, restored_);
        if (!katago_games_.empty())
          begin_katago_game(i, *games.gather(std::array{static_cast<std::int64_t>(i)}));
      }
      observe(block, observations);
    });
  }

 private:
  template <class Work>
  void for_each_block(Work work) {
    const std::size_t count = options_.num_envs;
    arena_.run((count + block_size - 1) / block_size, [&](std::size_t block) {
      work(Range{block * block_size, std::min(block_size, count - block * block_size)});
    });
  }

  /// The key of the present game, which decides its handicap stones.
  std::uint64_t game_key(std::size_t index) const {
    return detail::key_of(random_states_[index].seed, random_states_[index].games);
  }

  /// The place of the present game in the round of handicaps and colours, which the seed 1 begins.
  std::uint64_t turn_of(std::size_t index) const {
    const std::uint64_t round = 2 * setup_.handicaps().size();
    return random_states_[index].seed % round + round - 1 + random_states_[index].games;
  }

  detail::board::StartPosition start_of(std::size_t index) const {
    return setup_.start(turn_of(index), game_key(index));
  }

  const GameBatch& positions() {
    return lazy_batch_.catch_up([&](std::size_t index) { return start_of(index); });
  }

  void reseed(std::size_t index, std::uint64_t seed) {
    random_states_[index] = {seed};
    begin_game(index);
  }

  void begin_next_game(std::size_t index) {
    ++random_states_[index].games;
    begin_game(index);
  }

  void begin_game(std::size_t index) {
    const std::uint64_t turn = turn_of(index);
    const auto [stones, to_move] = start_of(index);
    // The caller has each colour at each handicap.
    const bool takes_black = turn / setup_.handicaps().size() % 2 == 0;
    const Color caller = options_.color.value_or(takes_black ? Color::black : Color::white);
    turns_[index] = {.to_move = to_move, .opponent_moves = options_.opponent && to_move != caller};

    const detail::board::HandicapSetup& setup = setup_.handicap_of(turn);
    const int spread = options_.komi_spread;
    const auto step = static_cast<int>(detail::Random(~game_key(index)).below(2 * spread + 1));
    settings_[index] = {*Komi::of(setup.komi.points() + step - spread), setup.handicap};
    stepper_.start(index, stones, to_move);
    lazy_batch_.restart(index);
    if (!katago_games_.empty()) {
      begin_katago_game(index, *GameBatch::from_boards(options_.size, {&stones, 1}, {&to_move, 1},
                                                       options_.rules));
    }
  }

  void begin_katago_game(std::size_t index, const GameBatch& start) {
    katago_games_[index] = *start.with_komi({&settings_[index].komi, 1})
                                ->with_handicaps({&settings_[index].handicap, 1})
                                ->with_backend(options_.backend);
  }

  /// Plays for the opponent wherever it is to move, in the new games that follow too.
  void reply(const Observations& observations, const Outcomes& outcomes, const Observations& last) {
    while (choose_replies()) {
      for_each_block([&](Range block) {
        stepper_.step(block, actions_.data());
        for (std::size_t i = block.first; i < block.first + block.count; ++i) {
          if (actions_[i] != kernels::no_action) advance(i, outcomes, last);
        }
      });
    }
    for_each_block([&](Range block) { observe(block, observations); });
  }

  /// Sets `actions_` to the first move of a playout from each position. False if there is none.
  bool choose_replies() {
    std::vector<std::int64_t> waiting;
    std::vector<std::uint64_t> seeds;
    for (std::size_t i = 0; i < turns_.size(); ++i) {
      actions_[i] = kernels::no_action;
      if (!turns_[i].opponent_moves || turns_[i].is_over) continue;
      waiting.push_back(static_cast<std::int64_t>(i));
      seeds.push_back(detail::key_of(game_key(i), turns_[i].moves));
    }
    if (waiting.empty()) return false;
    const RolloutResult replies =
        *rollout(*positions().gather(waiting), {.playouts = 1,
                                                .policy = *options_.opponent,
                                                .seeds = seeds,
                                                .moves = true,
                                                .max_moves = 1,
                                                .threads = options_.threads,
                                                .backend = options_.backend});
    for (std::size_t row = 0; row < waiting.size(); ++row) {
      const std::optional<Point> point = point_of(Layout::hoshi, options_.size, replies.moves[row]);
      actions_[waiting[row]] = action_of(options_.layout, options_.size, point);
    }
    return true;
  }

  /// Takes a copy of the actions, which their owner might change, and checks that.
  Result<void> validate_and_copy(std::span<const std::int64_t> actions) {
    const int pass = options_.size.points();
    for (std::size_t i = 0; i < actions.size(); ++i) {
      const std::int64_t action = actions[i];
      if (turns_[i].is_over && options_.autoreset == Autoreset::disabled) {
        return Error{fmt::format("the game in environment {} is over: reset it first", i),
                     ErrorKind::illegal_move};
      }
      if (!turns_[i].is_over && (action < 0 || action > pass)) {
        return Error{
            fmt::format("invalid action {} in environment {}: use a point below {}, or {} to pass",
                        action, i, pass, pass),
            ErrorKind::illegal_move};
      }
      actions_[i] = turns_[i].is_over ? kernels::no_action : static_cast<std::int32_t>(action);
    }
    const std::size_t index = stepper_.find_illegal(actions_.data());
    if (index < actions.size()) return illegal_action(index);
    return {};
  }

  Error illegal_action(std::size_t index) const {
    const Move move{turns_[index].to_move,
                    point_of(options_.layout, options_.size, actions_[index])};
    const Board board = *Board::from_stones(options_.size, stepper_.ending(index).stones);
    // Without its history a board sees no ko, so what it allows is a repetition.
    const Verdict verdict =
        Game(board, move.color, {.ko = KoRule::simple, .suicide = options_.rules.suicide})
            .check(move);
    return {fmt::format("illegal action {} ({}) in environment {}: {}; choose from the mask",
                        actions_[index], to_string(move, options_.size), index,
                        verdict == Verdict::occupied  ? "the point is occupied"
                        : verdict == Verdict::suicide ? "it is suicide"
                                                      : "it repeats a position"),
            ErrorKind::illegal_move};
  }

  /// After the kernel has played the action: ends, scores and resets the game as needed.
  void advance(std::size_t index, const Outcomes& outcomes, const Observations& last) {
    TurnState& game = turns_[index];
    lazy_batch_.add(index, actions_[index]);
    if (!katago_games_.empty())
      katago_games_[index] = *katago_games_[index].play(std::array{std::int64_t{actions_[index]}});
    const Color mover = game.to_move;
    const bool is_reply = game.opponent_moves;
    const bool passed = actions_[index] == options_.size.points();
    const bool terminated = passed & game.after_pass;
    game = {game.moves + 1, opponent(mover), passed, false, options_.opponent && !is_reply};
    if (!terminated && game.moves < *options_.max_moves) return;

    game.is_over = true;
    put(terminated ? outcomes.terminated : outcomes.truncated, index, true);
    if (!is_void(options_.rules, !terminated)) {
      write_reward(index, is_reply ? opponent(mover) : mover, outcomes);
    }
    if (options_.autoreset == Autoreset::same_step) {
      observe({index, 1}, last);
      begin_next_game(index);
    }
  }

  void write_reward(std::size_t index, Color mover, const Outcomes& outcomes) const {
    const auto& [komi, handicap, earlier_prisoners] = settings_[index];
    Ending ending = stepper_.ending(index);
    ending.prisoners.black += earlier_prisoners.black;
    ending.prisoners.white += earlier_prisoners.white;
    const Score counted = *score(ending, {options_.rules, komi, handicap, options_.backend});
    put(outcomes.rewards, index, static_cast<float>(Outcome{counted.winner}.value_for(mover)));
    put(outcomes.scores, index,
        static_cast<float>(counted.points[mover] - counted.points[opponent(mover)]));
  }

  void observe(Range range, const Observations& observations) const {
    if (!katago_games_.empty()) {
      write_katago_inputs(range, observations);
    } else if (!observations.planes.empty()) {
      stepper_.write_planes(range, observations.planes.data());
    }
    if (!observations.masks.empty()) stepper_.write_masks(range, observations.masks.data());
    for (std::size_t i = range.first; i < range.first + range.count; ++i) {
      put(observations.to_move, i, turns_[i].to_move);
      put(observations.komi, i, static_cast<float>(settings_[i].komi.points()));
      put(observations.handicap, i, static_cast<std::int16_t>(settings_[i].handicap));
    }
  }

  void write_katago_inputs(Range range, const Observations& observations) const {
    const GameBatch games =
        *GameBatch::concatenate(std::span(katago_games_).subspan(range.first, range.count));
    const auto rows = [&](auto array, std::size_t width) {
      return array.subspan(range.first * width, range.count * width);
    };
    if (!observations.planes.empty())
      games.planes(Layout::katago, rows(observations.planes, stepper_.observation_bytes())).value();
    if (!observations.global_features.empty())
      games.global_features(rows(observations.global_features, global_feature_count)).value();
  }

  const VectorEnvOptions options_;
  const detail::board::GameSetup setup_;
  std::mutex mutex_;
  Stepper stepper_;
  detail::os::AffinityArena arena_;
  std::vector<TurnState> turns_;
  std::vector<GameSettings> settings_;
  std::vector<RandomState> random_states_;
  detail::env::LazyBatch lazy_batch_;
  // KataGo's inputs read a game's past, which the stepping kernels do not keep. So under that
  // layout each game is also played as a batch of one.
  std::vector<GameBatch> katago_games_;
  GameBatch restored_;  // The kernel reads the histories of the last set_state() from it.
  std::vector<std::uint64_t> random_words_;
  std::vector<std::int32_t> actions_;
};

Result<VectorEnv> VectorEnv::create(const VectorEnvOptions& options) {
  if (options.num_envs < 1 || options.num_envs > max_envs) {
    return Error{fmt::format("invalid num_envs {}: use 1 to {}", options.num_envs, max_envs)};
  }
  VectorEnvOptions complete = options;
  complete.max_moves = options.max_moves.value_or(2 * options.size.points());
  if (*complete.max_moves < 1 || *complete.max_moves > max_moves_limit) {
    return Error{
        fmt::format("invalid max_moves {}: use 1 to {}", *complete.max_moves, max_moves_limit)};
  }
  const auto threads = detail::os::thread_count(options.threads);
  if (!threads) return threads.error();
  const auto setup = detail::board::GameSetup::create(Setup::of(options));
  if (!setup) return setup.error();
  for (const detail::board::HandicapSetup& each : setup->handicaps()) {
    if (options.komi_spread < 0 || !Komi::of(std::abs(each.komi.points()) + options.komi_spread)) {
      return Error{fmt::format("invalid `komi_spread` {0} around {1}: keep komi from -{2} to {2}",
                               options.komi_spread, each.komi.points(), Komi::limit)};
    }
  }
  if (options.color && !options.opponent) return Error{"`color` needs an `opponent`: name one"};
  if (options.opponent && *complete.max_moves < 2)
    return Error{"an `opponent` needs `max_moves` of 2 or more"};
  auto stepper = Stepper::create(complete);
  if (!stepper) return stepper.error();

  const std::size_t useful_threads =
      options.num_envs * stepper->observation_bytes() / min_bytes_per_thread;
  return VectorEnv(std::make_unique<State>(
      complete, *setup, std::move(*stepper),
      static_cast<int>(std::clamp<std::size_t>(useful_threads, 1, *threads))));
}

VectorEnv::VectorEnv(std::unique_ptr<State> state) : state_(std::move(state)) {}
VectorEnv::VectorEnv(VectorEnv&&) noexcept = default;
VectorEnv& VectorEnv::operator=(VectorEnv&&) noexcept = default;
VectorEnv::~VectorEnv() = default;

const VectorEnvOptions& VectorEnv::options() const { return state_->options(); }

std::size_t VectorEnv::observation_bytes() const { return state_->stepper().observation_bytes(); }

Result<void> VectorEnv::reset(const Observations& observations,
                              std::span<const std::uint64_t> seeds, std::span<const bool> which) {
  LengthChecker lengths(options().num_envs);
  lengths.add(observations, state_->stepper()).add("seeds", seeds).add("which", which);
  if (lengths.result()) state_->reset(observations, seeds, which);
  return lengths.result();
}

Result<void> VectorEnv::step(std::span<const std::int64_t> actions,
                             const Observations& observations, const Outcomes& outcomes,
                             const Observations& last) {
  if (auto fits = check_length("actions", actions.size(), options().num_envs); !fits) return fits;
  LengthChecker lengths(options().num_envs);
  lengths.add(observations, state_->stepper()).add(outcomes).add(last, state_->stepper());
  if (!lengths.result()) return lengths.result();
  return state_->step(actions, observations, outcomes, last);
}

Result<void> VectorEnv::random_actions(std::span<std::int64_t> actions) {
  if (auto fits = check_length("actions", actions.size(), options().num_envs); !fits) return fits;
  state_->random_actions(actions);
  return {};
}

Result<Stones> VectorEnv::stones(std::size_t index) const {
  if (index >= options().num_envs) {
    return Error{fmt::format("no environment {}: use 0 to {}", index, options().num_envs - 1)};
  }
  return state_->stones(index);
}

GameBatch VectorEnv::state() const { return state_->state(); }

std::vector<VectorEnv::RandomState> VectorEnv::random_states() const {
  return state_->random_states();
}

Result<void> VectorEnv::set_state(const GameBatch& games, const Observations& observations,
                                  std::span<const RandomState> random_states) {
  if (games.size() != options().num_envs) {
    return Error{fmt::format("the state has {} games: give {}, one for each environment",
                             games.size(), options().num_envs)};
  }
  if (games.board_size() != options().size) {
    return Error{fmt::format("the state is on a {} board: give games on {}",
                             to_string(games.board_size()), to_string(options().size))};
  }
  if (games.rules() != options().rules)
    return Error{"the state has other rules: give games with the environment's"};
  LengthChecker lengths(options().num_envs);
  lengths.add(observations, state_->stepper()).add("random_states", random_states);
  if (lengths.result()) state_->set_state(games, observations, random_states);
  return lengths.result();
}

}  // namespace hoshi
