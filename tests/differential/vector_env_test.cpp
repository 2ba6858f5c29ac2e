#include "hoshi/vector_env.hpp"

#include <gtest/gtest.h>

#include <cstring>
#include <memory>

#include "hoshi/score.hpp"
#include "support/backends.hpp"

namespace hoshi::env_test {
namespace {

/// An environment with all its arrays.
struct Rig {
  explicit Rig(const VectorEnvOptions& options)
      : env(*VectorEnv::create(options)),
        count(options.num_envs),
        action_count(options.size.points() + 1),
        planes(count * env.observation_bytes()),
        flags(std::make_unique<bool[]>(count * (action_count + 2))),
        to_move(count),
        rewards(count),
        scores(count),
        actions(count),
        observations{planes, {&flags[2 * count], count * action_count}, to_move},
        outcomes{rewards, scores, {&flags[0], count}, {&flags[count], count}} {
    env.reset(observations).value();
  }

  void step_at_random() {
    env.random_actions(actions).value();
    env.step(actions, observations, outcomes).value();
  }

  VectorEnv env;
  std::size_t count;
  std::size_t action_count;
  std::vector<std::byte> planes;
  std::unique_ptr<bool[]> flags;
  std::vector<Color> to_move;
  std::vector<float> rewards;
  std::vector<float> scores;
  std::vector<std::int64_t> actions;
  VectorEnv::Observations observations;
  VectorEnv::Outcomes outcomes;
};

/// One environment, followed with Game, observe() and score().
class Shadow {
 public:
  Shadow(const Rig& rig, std::size_t index)
      : rig_(rig), options_(rig.env.options()), index_(index), game_(next_game()) {}

  /// Returns whether a game ended.
  bool follow_step() {
    if (is_over_) {
      game_ = next_game();
    } else {
      const auto point = point_of(options_.layout, options_.size, int(rig_.actions[index_]));
      EXPECT_EQ(game_.play({game_.to_move(), point}), Verdict::legal);
    }
    is_over_ = game_.is_over() || std::ssize(game_.moves()) == *options_.max_moves;
    check_outcome();
    check_observation();
    return is_over_;
  }

 private:
  Game next_game() {
    const auto [first, last] = options_.handicap;
    handicap_ = first + int(index_ + ++number_) % (last - first + 1);
    const Stones stones = *rig_.env.stones(index_);
    EXPECT_EQ(stones.black.size(), handicap_ < 2 ? 0 : handicap_);
    if (options_.placement != Placement::free) {
      EXPECT_EQ(stones.black, *handicap_stones(options_.size, handicap_, options_.placement));
    }
    return {*Board::from_stones(options_.size, {stones.black, {}}), first_to_move(handicap_),
            options_.rules};
  }

  void check_outcome() const {
    Score counted;
    if (is_over_ && (game_.is_over() || !options_.rules.cycles_are_void)) {
      counted = *score(Ending::of(game_), {options_.rules, options_.komi, handicap_});
    }
    const Color mover = opponent(game_.to_move());
    EXPECT_EQ(rig_.outcomes.terminated[index_], game_.is_over());
    EXPECT_EQ(rig_.outcomes.truncated[index_], is_over_ && !game_.is_over());
    EXPECT_EQ(rig_.rewards[index_], !counted.winner ? 0 : counted.winner == mover ? 1 : -1);
    EXPECT_EQ(rig_.scores[index_], mover == Color::black ? counted.margin : -counted.margin);
  }

  void check_observation() const {
    const std::size_t size = rig_.env.observation_bytes();
    const std::vector<std::uint8_t> bytes = observe(game_, options_.layout);
    const std::vector<float> floats(bytes.begin(),
                                    size > bytes.size() ? bytes.end() : bytes.begin());
    const void* const wanted =
        floats.empty() ? static_cast<const void*>(bytes.data()) : floats.data();
    EXPECT_EQ(std::memcmp(&rig_.planes[index_ * size], wanted, size), 0);

    std::vector<char> mask(rig_.action_count);
    mask.back() = 1;
    for (const Point point : game_.legal_moves(game_.to_move())) {
      mask[action_of(options_.layout, options_.size, point)] = 1;
    }
    EXPECT_EQ(std::memcmp(&rig_.observations.masks[index_ * mask.size()], mask.data(), mask.size()),
              0);
    EXPECT_EQ(rig_.to_move[index_], game_.to_move());
  }

  const Rig& rig_;
  const VectorEnvOptions& options_;
  std::size_t index_;
  int number_ = 0;
  int handicap_ = 0;
  bool is_over_ = false;
  Game game_;
};

void follow(const VectorEnvOptions& options, int steps) {
  SCOPED_TRACE(to_string(options.size) + " " + std::string(name(options.layout)) + " " +
               std::string(name(options.rules.set)));
  Rig rig(options);
  std::vector<Shadow> shadows;
  shadows.reserve(rig.count);
  for (std::size_t i = 0; i < rig.count; ++i) shadows.emplace_back(rig, i);
  int ended = 0;
  for (int step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
    rig.step_at_random();
    for (Shadow& shadow : shadows) ended += shadow.follow_step() ? 1 : 0;
  }
  EXPECT_GE(ended, int(rig.count));
}

class VectorEnvs : public OnKernels {};

TEST_P(VectorEnvs, MatchGameInEveryLayout) {
  for (const Layout layout :
       {Layout::alphago_zero, Layout::pgx, Layout::openspiel, Layout::leela_zero, Layout::hoshi}) {
    for (const auto& [columns, rows] : {std::pair{1, 1}, {3, 2}, {9, 9}, {19, 7}}) {
      follow({.num_envs = 2,
              .size = *BoardSize::of(columns, rows),
              .rules = Rules::of(columns == 9 ? RuleSet::chinese : RuleSet::tromp_taylor),
              .handicap = {0, columns == 9 ? 5 : 1},
              .layout = layout,
              .backend = GetParam()},
             2 * columns * rows + 20);
    }
  }
}

TEST_P(VectorEnvs, MatchGameToTheEndOnLargeBoards) {
  for (const int side : {19, 25}) {
    follow({.size = *BoardSize::square(side), .backend = GetParam()}, 2 * side * side);
  }
}

INSTANTIATE_TEST_SUITE_P(, VectorEnvs, OnKernels::values(), OnKernels::label);

TEST(VectorEnv, CountsByEveryRuleSet) {
  for (int set = 0; set <= static_cast<int>(RuleSet::dunhuang); ++set) {
    follow({.num_envs = 6,
            .size = *BoardSize::of(5, 4),
            .rules = Rules::of(static_cast<RuleSet>(set)),
            .komi = set % 2 == 0 ? std::optional(*Komi::of(0)) : std::nullopt,
            .handicap = {0, 3},
            .placement = Placement::free,
            .layout = Layout::leela_zero},
           200);
  }
}

TEST(VectorEnv, IsTheSameOnEveryBackEndAndThreadCount) {
  VectorEnvOptions options{.num_envs = 333,
                           .size = *BoardSize::square(9),
                           .handicap = {0, 6},
                           .placement = Placement::free,
                           .layout = Layout::pgx,
                           .max_moves = 50,
                           .threads = 1,
                           .backend = Backend::scalar};
  Rig plain(options);
  options.threads = 3;
  options.backend = Backend::automatic;
  Rig fast(options);
  for (int step = 0; step < 60; ++step) {
    plain.step_at_random();
    fast.step_at_random();
    ASSERT_EQ(std::memcmp(plain.planes.data(), fast.planes.data(), fast.planes.size()), 0);
    ASSERT_EQ(plain.scores, fast.scores);
  }
}

TEST(VectorEnv, RefusesArraysOfTheWrongLength) {
  Rig rig({.num_envs = 2, .size = *BoardSize::square(3)});
  const auto too_few = std::span(rig.rewards).first(1);
  EXPECT_EQ(rig.env.step(rig.actions, {}, {.rewards = too_few}).error().message,
            "`rewards` has the length 1: give 2 elements");
  EXPECT_FALSE(rig.env.step({}, rig.observations, rig.outcomes));
  EXPECT_FALSE(rig.env.reset({.planes = std::span(rig.planes).subspan(1)}));
  EXPECT_FALSE(rig.env.random_actions({}));
  EXPECT_FALSE(rig.env.stones(2));
  EXPECT_EQ(*rig.env.stones(0), Stones());
  EXPECT_TRUE(rig.env.step(rig.actions, {}, {}));
}

}  // namespace
}  // namespace hoshi::env_test
