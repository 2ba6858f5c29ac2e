// VectorEnv: episodes, rewards and automatic resets on top of the stepping kernels.
#include "hoshi/vector_env.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <vector>

#include "board/game_setup.hpp"
#include "core/random.hpp"
#include "env/stepper.hpp"
#include "hoshi/board.hpp"
#include "os/affinity_arena.hpp"
#include "os/threads.hpp"

namespace hoshi {
namespace {

using detail::env::Stepper;
using Range = Stepper::Range;

constexpr std::size_t max_envs = 1 << 24;
constexpr int max_moves_limit = 1'000'000;

/// The games that go through all the stages of a step while they are in the cache.
constexpr std::size_t block_size = 64;
/// With fewer observation bytes than this to write, a thread costs more than it saves.
constexpr std::size_t min_bytes_per_thread = 128 << 10;

/// The state of one game that the kernel does not report.
struct Progress {
  int moves = 0;
  Color to_move = Color::black;
  bool after_pass = false;
  bool is_over = false;
};

/// An environment's seed, and how many games it has played since it was seeded.
struct Episode {
  std::uint64_t seed;
  std::uint64_t game = 0;
};

Result<void> check_length(std::string_view what, std::size_t length, std::size_t expected) {
  if (length == expected) return {};
  return Error{fmt::format("{} has the length {}: give {} elements", what, length, expected)};
}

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
        .add("to_move", observations.to_move);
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
        progress_(options.num_envs),
        episodes_(options.num_envs),
        generators_(options.num_envs, detail::Random(0)),
        random_words_(options.num_envs),
        actions_(options.num_envs) {
    for_each_block([&](Range block) {
      for (std::size_t i = block.first; i < block.first + block.count; ++i) reseed(i, 1 + i);
    });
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
      observe(block, observations);
    });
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
        advance(i, outcomes, last);
      }
      observe(block, observations);
    });
    return {};
  }

  void random_actions(std::span<std::int64_t> actions) {
    const std::scoped_lock lock(mutex_);
    std::ranges::transform(generators_, random_words_.begin(), &detail::Random::next);
    stepper_.choose(random_words_.data(), actions_.data());
    std::ranges::copy(actions_, actions.begin());
  }

  Stones stones(std::size_t index) {
    const std::scoped_lock lock(mutex_);
    return stepper_.ending(index).stones;
  }

 private:
  template <class Work>
  void for_each_block(Work work) {
    const std::size_t count = options_.num_envs;
    arena_.run((count + block_size - 1) / block_size, [&](std::size_t block) {
      work(Range{block * block_size, std::min(block_size, count - block * block_size)});
    });
  }

  const detail::board::HandicapSetup& handicap_of(std::size_t index) const {
    return setup_.handicap_of(index + episodes_[index].game);
  }

  void reseed(std::size_t index, std::uint64_t seed) {
    episodes_[index] = {seed};
    generators_[index] = detail::Random(detail::mix(~seed));
    begin_game(index);
  }

  void begin_next_game(std::size_t index) {
    ++episodes_[index].game;
    begin_game(index);
  }

  void begin_game(std::size_t index) {
    const auto [seed, game] = episodes_[index];
    const auto [stones, to_move] = setup_.start(index + game, detail::key_of(seed, game));
    progress_[index] = {.to_move = to_move};
    stepper_.start(index, stones, to_move);
  }

  /// Takes a copy of the actions, which their owner might change, and checks that.
  Result<void> validate_and_copy(std::span<const std::int64_t> actions) {
    const int pass = options_.size.points();
    for (std::size_t i = 0; i < actions.size(); ++i) {
      const std::int64_t action = actions[i];
      if (progress_[i].is_over && options_.autoreset == Autoreset::disabled) {
        return Error{fmt::format("the game in environment {} is over: reset it first", i),
                     ErrorKind::illegal_move};
      }
      if (!progress_[i].is_over && (action < 0 || action > pass)) {
        return Error{
            fmt::format("invalid action {} in environment {}: use a point below {}, or {} to pass",
                        action, i, pass, pass),
            ErrorKind::illegal_move};
      }
      actions_[i] = progress_[i].is_over ? kernels::no_action : static_cast<std::int32_t>(action);
    }
    const std::size_t index = stepper_.find_illegal(actions_.data());
    if (index < actions.size()) return illegal_action(index);
    return {};
  }

  Error illegal_action(std::size_t index) const {
    const Move move{progress_[index].to_move,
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
    Progress& game = progress_[index];
    if (game.is_over) return begin_next_game(index);

    const Color mover = game.to_move;
    const bool passed = actions_[index] == options_.size.points();
    const bool terminated = passed & game.after_pass;
    game = {game.moves + 1, opponent(mover), passed};
    if (!terminated && game.moves < *options_.max_moves) return;

    game.is_over = true;
    put(terminated ? outcomes.terminated : outcomes.truncated, index, true);
    if (terminated || !options_.rules.cycles_are_void) write_reward(index, mover, outcomes);
    if (options_.autoreset == Autoreset::same_step) {
      observe({index, 1}, last);
      begin_next_game(index);
    }
  }

  void write_reward(std::size_t index, Color mover, const Outcomes& outcomes) const {
    const Score counted = *score(stepper_.ending(index), {.rules = options_.rules,
                                                          .komi = handicap_of(index).komi,
                                                          .handicap = handicap_of(index).handicap,
                                                          .backend = options_.backend});
    if (counted.winner) put(outcomes.rewards, index, counted.winner == mover ? 1.0F : -1.0F);
    put(outcomes.scores, index,
        static_cast<float>(counted.points[mover] - counted.points[opponent(mover)]));
  }

  void observe(Range range, const Observations& observations) const {
    if (!observations.planes.empty()) stepper_.write_planes(range, observations.planes.data());
    if (!observations.masks.empty()) stepper_.write_masks(range, observations.masks.data());
    for (std::size_t i = range.first; i < range.first + range.count; ++i) {
      put(observations.to_move, i, progress_[i].to_move);
    }
  }

  const VectorEnvOptions options_;
  const detail::board::GameSetup setup_;
  std::mutex mutex_;
  Stepper stepper_;
  detail::os::AffinityArena arena_;
  std::vector<Progress> progress_;
  std::vector<Episode> episodes_;
  std::vector<detail::Random> generators_;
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
  const auto setup = detail::board::GameSetup::from(options);
  if (!setup) return setup.error();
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

}  // namespace hoshi
