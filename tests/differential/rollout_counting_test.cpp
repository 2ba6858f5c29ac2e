// A rollout answers for the position that it begins from.
#include <gtest/gtest.h>

#include "hoshi/rollout.hpp"
#include "hoshi/score.hpp"
#include "support/diagram.hpp"

namespace hoshi::rollout_counting_test {
namespace {

/// Compares every playout of a game with score(), for which `dead` are the dead stones.
void expect_the_score(const Game& game, const PointSet& dead = {}) {
  const GameBatch batch = *GameBatch::from_games({&game, 1});
  const Score counted = *score(Ending::of(game, dead), {game.rules(), batch.komi(0)});
  const RolloutResult result = *rollout(batch, {.playouts = 20, .scores = true});
  for (const float each : result.scores) EXPECT_EQ(each, counted.margin) << name(game.rules().set);
}

TEST(RolloutCounting, ASettledBoardGetsItsScoreUnderEveryRuleSet) {
  const Board board = diagram({". . X O . . O",  //
                               "X X X O O O O",  //
                               ". . X O . O .",  //
                               "X X X O O O O",  //
                               ". . X X X O ."});
  for (int set = 0; set <= static_cast<int>(RuleSet::dunhuang); ++set) {
    for (const Color mover : {Color::black, Color::white})
      expect_the_score(Game(board, mover, Rules::of(static_cast<RuleSet>(set))));
  }
}

TEST(RolloutCounting, AnOddDameIsNoPointWhereTerritoryCounts) {
  const Board board = diagram({". X X O O .",  //
                               "X X . O O O",  //
                               ". X X O O ."});
  for (const Color mover : {Color::black, Color::white})
    expect_the_score(Game(board, mover, Rules::of(RuleSet::japanese)));
}

TEST(RolloutCounting, AGameThatEndedWithTwoPassesLosesItsDeadStones) {
  const Board board = diagram({"O . X O . O",  //
                               "X X X O O O",  //
                               ". X . O O ."});
  for (int set = 0; set <= static_cast<int>(RuleSet::dunhuang); ++set) {
    Game game(board, Color::black, Rules::of(static_cast<RuleSet>(set)));
    ASSERT_EQ(game.play({Color::black, Point(2, 2)}), Verdict::legal);
    ASSERT_EQ(game.play(Move::pass(Color::white)), Verdict::legal);
    ASSERT_EQ(game.play(Move::pass(Color::black)), Verdict::legal);
    expect_the_score(game, {Point(0, 0)});
  }
}

}  // namespace
}  // namespace hoshi::rollout_counting_test
