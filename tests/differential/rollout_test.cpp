// rollout() on every back end and kernel, against the reference and against playout().
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/random.hpp"
#include "hoshi/playout.hpp"
#include "hoshi/rollout.hpp"
#include "support/backends.hpp"
#include "support/diagram.hpp"

namespace hoshi::rollout_test {
namespace {

constexpr std::array policies{PlayoutPolicy::uniform, PlayoutPolicy::tactical};

/// Games of different lengths, handicaps and komi, half of them grown inside the batch.
GameBatch middle_games(BoardSize size, const Rules& rules, std::size_t count) {
  const GameBatch empty = *GameBatch::empty(
      count, {.size = size, .rules = rules, .handicap = {0, 2}, .placement = Placement::free});
  const RolloutResult played =
      *rollout(empty, {.playouts = 1, .policy = PlayoutPolicy::uniform, .moves = true});
  detail::Random random(size.points());
  std::vector<GameBatch> games;
  for (std::size_t i = 0; i < count; ++i) {
    GameBatch game = *empty.gather(std::array{static_cast<std::int64_t>(i)});
    const std::int16_t* move = &played.moves[i * played.longest_playout];
    for (auto left = random.below(played.longest_playout);
         left > 0 && *move != RolloutResult::no_move; --left) {
      game = *game.play(std::array<std::int64_t, 1>{*move++});
    }
    games.push_back(i % 2 == 0 ? game : *GameBatch::from_games(std::array{game.game(0)}));
  }
  return *GameBatch::concatenate(games);
}

/// NaN equals NaN.
bool are_same(const std::vector<float>& a, const std::vector<float>& b) {
  return std::ranges::equal(
      a, b, [](float x, float y) { return x == y || (std::isnan(x) && std::isnan(y)); });
}

void expect_same(const RolloutResult& a, const RolloutResult& b) {
  EXPECT_TRUE(are_same(a.black_win_rate, b.black_win_rate));
  EXPECT_TRUE(are_same(a.score, b.score));
  EXPECT_TRUE(are_same(a.ownership, b.ownership));
  EXPECT_TRUE(are_same(a.scores, b.scores));
  EXPECT_TRUE(a.moves == b.moves);
}

class Rollouts : public OnKernels {};

TEST_P(Rollouts, MatchTheReferenceUnderEveryRuleSet) {
  for (int set = 0; set <= static_cast<int>(RuleSet::dunhuang); ++set) {
    const GameBatch batch = middle_games(*BoardSize::of(3 + set % 3, 3 + set % 4),
                                         Rules::of(static_cast<RuleSet>(set)), 6);
    // A few playouts run one at a time, and many in lanes.
    for (const auto& [policy, playouts] :
         {std::pair{policies[0], 1}, {policies[0], 70}, {policies[1], 1}, {policies[1], 20}}) {
      RolloutOptions options{.playouts = playouts,
                             .policy = policy,
                             .ownership = true,
                             .scores = true,
                             .moves = true,
                             .threads = 1 + set % 2,
                             .backend = GetParam()};
      const RolloutResult fast = *rollout(batch, options);
      options.backend = Backend::reference;
      options.threads = 1;
      SCOPED_TRACE(testing::Message()
                   << name(batch.rules().set) << ", " << name(policy) << ", " << playouts);
      expect_same(fast, *rollout(batch, options));
    }
  }
}

/// Compares one playout of each game, and then enough of them to fill lanes, with the reference's.
void expect_the_references(const GameBatch& batch, Backend backend,
                           std::optional<int> max_moves = {}) {
  for (const PlayoutPolicy policy : policies) {
    for (const int playouts : {1, 20 / static_cast<int>(batch.size())}) {
      RolloutOptions options{.playouts = playouts,
                             .policy = policy,
                             .scores = true,
                             .moves = true,
                             .max_moves = max_moves,
                             .threads = 1,
                             .backend = backend};
      const RolloutResult fast = *rollout(batch, options);
      options.backend = Backend::reference;
      SCOPED_TRACE(testing::Message() << name(policy) << ", " << playouts);
      expect_same(fast, *rollout(batch, options));
    }
  }
}

TEST_P(Rollouts, MatchTheReferenceOnLargeBoardsAndWhenCutShort) {
  const GameBatch batch = middle_games(*BoardSize::of(19, 18), Rules::of(RuleSet::tromp_taylor), 4);
  for (const int max_moves : {1, 30, 1000}) expect_the_references(batch, GetParam(), max_moves);
}

TEST_P(Rollouts, MatchTheReferenceAfterALongHistory) {
  for (const KoRule ko : {KoRule::positional, KoRule::situational, KoRule::natural_situational}) {
    // On so small a board, playouts keep meeting the positions of the history.
    Game game(*BoardSize::square(3), {.ko = ko});
    for (detail::Random random(5); game.moves().size() < 600;) {
      const auto action = static_cast<int>(random.below(10));
      std::ignore = game.play(action < 9 ? Move{game.to_move(), game.board().size().point(action)}
                                         : Move::pass(game.to_move()));
    }
    expect_the_references(
        *GameBatch::from_games(std::array{game, Game(game.board().size(), {.ko = ko})}),
        GetParam());
  }
}

TEST_P(Rollouts, MatchTheReferenceWhenLabelsRunOut) {
  // Lanes have 120 labels for a colour. These stones leave a few, and then none.
  for (const int chains : {110, 144}) {
    Stones stones;
    for (int i = 0; i < chains; ++i) stones.black.insert({2 * (i % 12) + 1, 2 * (i / 12) + 1});
    const Game game(*Board::from_stones(*BoardSize::square(25), stones), Color::black);
    expect_the_references(*GameBatch::from_games({&game, 1}), GetParam(), 400);
  }
}

INSTANTIATE_TEST_SUITE_P(, Rollouts, OnKernels::values(), OnKernels::label);

TEST(Rollout, ASeedGivesTheGamesOfPlayout) {
  const BoardSize size = *BoardSize::square(7);
  const std::array<std::uint64_t, 2> seeds{3, 9};
  const RolloutResult result = *rollout(
      *GameBatch::empty(2, {.size = size}),
      {.playouts = 50, .policy = PlayoutPolicy::uniform, .seeds = seeds, .ownership = true});
  const PlayoutReport report = *playout({.size = size, .games = 50, .seed = 9, .ownership = true});
  EXPECT_NEAR(result.score[1], report.mean_score, 1e-4);
  EXPECT_NEAR(result.black_win_rate[1], report.black_win_rate, 1e-6);
  EXPECT_NEAR(result.ownership[49 + 8], report.ownership[8], 1e-6);
  EXPECT_NE(result.score[0], result.score[1]);
}

TEST(Rollout, TacticalPlayoutsAnswerAnAtariThatUniformOnesIgnore) {
  Game game(diagram({". . . O . . .",  //
                     ". . O X O . .",  //
                     ". . O X O . .",  //
                     ". . . X O . .",  //
                     ". . . . . . .",  //
                     ". . . . . . .",  //
                     ". . . . . . ."}),
            Color::white);
  ASSERT_EQ(game.play({Color::white, Point(3, 4)}), Verdict::legal);
  const auto escapes = [&](PlayoutPolicy policy) {
    const RolloutResult first =
        *rollout(*GameBatch::from_games({&game, 1}),
                 {.playouts = 200, .policy = policy, .moves = true, .max_moves = 1});
    return std::ranges::count(first.moves, 3 * 7 + 2);
  };
  EXPECT_GT(escapes(PlayoutPolicy::tactical), 80);
  EXPECT_LT(escapes(PlayoutPolicy::uniform), 20);
}

TEST(Rollout, MaxMovesGivesTheFirstMovesOfTheSamePlayouts) {
  const GameBatch batch = *GameBatch::empty(2, {.size = *BoardSize::square(9)});
  for (const PlayoutPolicy policy : policies) {
    const RolloutResult whole = *rollout(batch, {.playouts = 1, .policy = policy, .moves = true});
    const RolloutResult first =
        *rollout(batch, {.playouts = 1, .policy = policy, .moves = true, .max_moves = 1});
    EXPECT_EQ(first.moves, (std::vector{whole.moves[0], whole.moves[whole.longest_playout]}));
  }
}

TEST(Rollout, AStoppedCallKeepsThePositionsThatItHasFinished) {
  const GameBatch batch = *GameBatch::empty(50, {.size = *BoardSize::square(5)});
  RolloutOptions options{.playouts = 8, .threads = 1};
  const RolloutResult whole = *rollout(batch, options);
  options.on_progress = [](std::uint64_t done, std::uint64_t) { return done < 100; };
  const RolloutResult part = *rollout(batch, options);
  EXPECT_TRUE(part.interrupted);
  EXPECT_EQ(part.score.front(), whole.score.front());
  EXPECT_TRUE(std::isnan(part.score.back()));
}

TEST(Rollout, StopsWhenAskedAndRefusesBadOptions) {
  const GameBatch batch = *GameBatch::empty(2, {.size = *BoardSize::square(5)});
  EXPECT_TRUE(
      rollout(batch, {.playouts = RolloutOptions::max_playouts,
                      .on_progress = [](std::uint64_t done, std::uint64_t) { return done < 100; }})
          ->interrupted);
  EXPECT_EQ(rollout(batch, {.playouts = 0}).error().message,
            "invalid `playouts` 0: use 1 to 1000000000");
  EXPECT_EQ(rollout(batch, {.playouts = 100'000'000, .moves = true}).error().kind,
            ErrorKind::limit_exceeded);
  EXPECT_TRUE(rollout(GameBatch())->score.empty());
}

}  // namespace
}  // namespace hoshi::rollout_test
