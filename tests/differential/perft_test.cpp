#include "hoshi/perft.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <utility>

#include "ko/case.hpp"
#include "support/diagram.hpp"

namespace hoshi::detail {
namespace {

const PerftOptions fast{.threads = 1};
const PerftOptions slow{.on_reference = true, .threads = 1};

BoardSize size(int columns, int rows) { return *BoardSize::of(columns, rows); }

TEST(Perft, CountsThePublishedGames) {
  const Rules rules = Rules::of(RuleSet::tromp_taylor);
  for (const PerftOptions& options : {fast, slow}) {
    EXPECT_EQ(count_games(Game(size(1, 1), rules), options)->nodes, 1U);
    EXPECT_EQ(count_games(Game(size(1, 2), rules), options)->nodes, 9U);
    EXPECT_EQ(count_games(Game(size(1, 3), rules), options)->nodes, 907U);
  }
}

TEST(Perft, CountsThePublishedPositions) {
  for (const PerftOptions& options : {fast, slow}) {
    EXPECT_EQ(count_positions(size(1, 1), options)->nodes, 1U);
    EXPECT_EQ(count_positions(size(2, 2), options)->nodes, 57U);
    EXPECT_EQ(count_positions(size(3, 3), options)->nodes, 12'675U);
  }
}

TEST(Perft, NoLineGoesOnAfterTwoPasses) {
  Game game(size(1, 1));
  EXPECT_EQ(perft(game, 0, true)->nodes, 1U);
  EXPECT_EQ(perft(game, 2, true)->nodes, 1U);
  EXPECT_EQ(perft(game, 3, true)->nodes, 0U);
  EXPECT_EQ(perft(game, 1, false)->nodes, 0U);
  ASSERT_EQ(game.play(Move::pass(Color::black)), Verdict::legal);
  EXPECT_EQ(perft(game, 2, true)->nodes, 0U);
  EXPECT_EQ(count_games(game)->nodes, 1U);
}

TEST(Perft, TheBoardAgreesWithTheReferenceUnderEveryRule) {
  for (const ko::MoveRules rules : ko::all_move_rules) {
    SCOPED_TRACE(rules.index());
    for (const auto& [shape, depth] :
         {std::pair(size(2, 2), 8), {size(4, 1), 8}, {size(3, 2), 5}}) {
      const Game game(shape, rules.to_rules());
      EXPECT_EQ(*perft(game, depth, true, fast), *perft(game, depth, true, slow));
      EXPECT_EQ(*perft(game, depth, false, fast), *perft(game, depth, false, slow));
    }
    if (rules.ko == KoRule::simple) continue;
    const Game game(size(2, 1), rules.to_rules());
    EXPECT_EQ(*count_games(game, fast), *count_games(game, slow));
  }
}

TEST(Perft, BasicKoAddsToNaturalSituationalSuperkoAlone) {
  for (const KoRule rule : {KoRule::positional, KoRule::situational, KoRule::natural_situational}) {
    const Game alone(size(4, 1), {.ko = rule, .basic_ko = false});
    const PerftCount count = *perft(alone, 9, true, fast);
    EXPECT_EQ(count, *perft(alone, 9, true, slow));
    EXPECT_EQ(count != *perft(Game(size(4, 1), {.ko = rule}), 9, true, fast),
              rule == KoRule::natural_situational);
  }
}

TEST(Perft, TheHistoryOfTheStartCounts) {
  const Board board = diagram({". X . X",  //
                               "O O X .",  //
                               ". . . ."});
  for (const ko::MoveRules rules : ko::all_move_rules) {
    SCOPED_TRACE(rules.index());
    Game game(board, Color::black, rules.to_rules());
    ASSERT_EQ(game.play({Color::black, point(board, "A3")}), Verdict::legal);
    ASSERT_EQ(game.play({Color::white, point(board, "C3")}), Verdict::legal);
    // Taking one stone back restores the setup, with the other player to move.
    const Move back{Color::black, point(board, "B3")};
    EXPECT_EQ(std::ranges::count(perft(game, 1, false)->branches, back, &PerftCount::Branch::move),
              rules.ko == KoRule::positional ? 0 : 1);
    EXPECT_EQ(*perft(game, 3, true, fast), *perft(game, 3, true, slow));
  }
}

TEST(Perft, ThreadsChangeNothing) {
  for (const ko::MoveRules rules : ko::all_move_rules) {
    const Game game(size(3, 2), rules.to_rules());
    const PerftCount expected = *perft(game, 7, true, fast);
    EXPECT_EQ(*perft(game, 7, true, {.threads = 2}), expected);
  }
}

TEST(Perft, AStoppedCountHasItsFinishedParts) {
  int polls = 0;
  const auto twice = [&](std::uint64_t, std::uint64_t) { return ++polls <= 2; };
  const PerftOptions options{.threads = 1, .on_progress = twice};
  const PerftCount endless = *perft(Game(), 20, true, options);
  EXPECT_TRUE(endless.interrupted);
  EXPECT_EQ(endless.nodes, 0U);
  polls = 0;
  EXPECT_EQ(perft(Game(), 2, false, options)->nodes, 2 * 360U);
  EXPECT_TRUE(count_positions(size(3, 3), options)->interrupted);
  EXPECT_FALSE(perft(Game(), 2)->interrupted);
}

TEST(Perft, RefusesWhatItCannotCount) {
  EXPECT_FALSE(perft(Game(), -1, true));
  EXPECT_FALSE(perft(Game(), max_perft_depth + 1, true));
  EXPECT_FALSE(count_games(Game(size(5, 1))));
  EXPECT_FALSE(count_games(Game(size(2, 1), Rules::of(RuleSet::japanese))));
  EXPECT_FALSE(count_positions(size(7, 3)));
}

}  // namespace
}  // namespace hoshi::detail
