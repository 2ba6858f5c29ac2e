#include "hoshi/search.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "hoshi/life.hpp"
#include "search/uniform.hpp"
#include "support/diagram.hpp"

namespace hoshi::search_test {
namespace {

using detail::Random;

constexpr std::array rule_sets{RuleSet::chinese,     RuleSet::tromp_taylor, RuleSet::aga,
                               RuleSet::new_zealand, RuleSet::ing,          RuleSet::japanese,
                               RuleSet::dunhuang};

/// Black has 15 points and White 10, and both are safe.
Board walls() { return diagram({". X X O .", "X . X O O", ". X X O .", "X . X O O", ". X X O ."}); }

TEST(Search, ReportsVisitsThatAddUpAndDependOnTheSeedAlone) {
  const Game game(*BoardSize::of(6, 4));
  const SearchResult found = *search(game, {.playouts = 300});
  ASSERT_EQ(found.visits.size(), 25U);
  EXPECT_EQ(std::accumulate(found.visits.begin(), found.visits.end(), 0), 300);
  EXPECT_EQ(found.playouts, 300);
  EXPECT_EQ(found.visits[game.board().size().index(found.move.point.value())],
            std::ranges::max(found.visits));
  EXPECT_TRUE(found.ownership.empty());
  EXPECT_EQ(search(game, {.playouts = 300, .ownership = true})->visits, found.visits);
  EXPECT_NE(search(game, {.playouts = 300, .seed = 2})->visits, found.visits);
}

TEST(Search, RefusesNumbersOutOfRange) {
  const Game game;
  EXPECT_FALSE(search(game, {.playouts = 0}));
  EXPECT_FALSE(search(game, {.playouts = SearchOptions::max_playouts + 1}));
  EXPECT_FALSE(search(game, {.handicap = -1}));
}

TEST(Search, WorksFromTheSmallestBoardToTheLargest) {
  EXPECT_TRUE(search(Game(*BoardSize::square(1)), {.playouts = 5})->move.is_pass());
  EXPECT_FALSE(search(Game(*BoardSize::square(25)), {.playouts = 20})->move.is_pass());
}

TEST(Search, StopsWhenItIsTold) {
  const auto goes_on = [](std::uint64_t done, std::uint64_t) { return done < 7; };
  const SearchResult stopped = *search(Game(), {.on_progress = goes_on});
  EXPECT_EQ(stopped.playouts, 7);
  EXPECT_TRUE(stopped.interrupted);
  EXPECT_FALSE(search(Game(), {.playouts = 5, .on_progress = goes_on})->interrupted);
}

TEST(Search, TakesTheVitalPointForEitherSide) {
  const Board board = diagram({". . . O X . X",  //
                               "O O O O X X .",  //
                               "X X X X X . X"});
  for (const Color color : {Color::black, Color::white}) {
    const SearchResult found =
        *search(Game(board, Color::black),
                {.komi = *Komi::of(10), .to_move = color, .playouts = 500, .ownership = true});
    EXPECT_EQ(found.move, (Move{color, point(board, "B3")}));
    EXPECT_GT(found.win_rate, 0.8);
    EXPECT_GT(
        found.ownership[board.size().index(point(board, "A2"))] * (color == Color::black ? 1 : -1),
        0.5);
  }
}

TEST(Search, DoesNotPassWhileOneMoveWouldSaveAGroup) {
  // If White passes, the group is dead.
  const Board board = diagram({". . . O X . X",  //
                               "O O O O X X .",  //
                               "X X X X X . X"});
  EXPECT_EQ(search(Game(board, Color::white), {.playouts = 300, .capture_dead = false})->move,
            (Move{Color::white, point(board, "B3")}));
}

TEST(Search, CountsByTheRulesKomiAndHandicap) {
  const auto win_rate = [](RuleSet set, double komi, int handicap = 0) {
    Game game(walls(), Color::white, Rules::of(set));
    EXPECT_EQ(game.play(Move::pass(Color::white)), Verdict::legal);
    SearchOptions options{.komi = *Komi::of(komi), .handicap = handicap, .playouts = 20};
    const double as_it_stands = search(game, options)->win_rate;
    options.capture_dead = false;
    EXPECT_EQ(search(game, options)->win_rate, as_it_stands);
    return as_it_stands;
  };
  EXPECT_EQ(win_rate(RuleSet::chinese, 4.5), 1);
  EXPECT_EQ(win_rate(RuleSet::chinese, 5), 0.5);
  EXPECT_EQ(win_rate(RuleSet::ing, 5), 1);
  EXPECT_EQ(win_rate(RuleSet::chinese, 3.5, 2), 0);
  EXPECT_EQ(win_rate(RuleSet::aga, 3.5, 2), 1);
  EXPECT_EQ(win_rate(RuleSet::japanese, 1.5), 1);
  EXPECT_EQ(win_rate(RuleSet::japanese, 2.5), 0);
}

TEST(Search, CapturesDeadStonesBeforePassingUnlessThePlayersAgreeOnThem) {
  const Board board = diagram({". X . X O .",  //
                               "X X X X O O",  //
                               ". O . X O ."});
  const Game game(board, Color::black);
  EXPECT_EQ(search(game, {.playouts = 100})->visits.back(), 0);
  EXPECT_TRUE(search(game, {.playouts = 100, .capture_dead = false})->move.is_pass());
}

TEST(UniformPolicy, PlaysASuicideOnlyWhereTheRulesAllowIt) {
  const Board board = diagram({"X . O .",  //
                               "O O O O",  //
                               ". O . O"});
  const auto is_tried = [&](RuleSet set) {
    const Game game(board, Color::black, Rules::of(set));
    detail::Random random(1);
    bool found = false;
    for (int draw = 0; draw < 50; ++draw) {
      found |= detail::search::uniform_move(game, Color::black, random).point == Point(1, 0);
    }
    return found;
  };
  EXPECT_TRUE(is_tried(RuleSet::new_zealand));
  EXPECT_FALSE(is_tried(RuleSet::chinese));
}

TEST(Search, VisitsOnlyLegalMovesOnBoardsFullOfKo) {
  Random random(1);
  int superko_bans = 0;
  for (const RuleSet set : rule_sets) {
    for (const BoardSize size :
         {*BoardSize::of(2, 2), *BoardSize::of(3, 2), *BoardSize::of(5, 1)}) {
      Game game(size, Rules::of(set));
      for (int turn = 0; turn < 60; ++turn) {
        const Color color = game.to_move();
        const SearchResult found = *search(game, {.playouts = 30});
        for (const Point point : PointSet::all(size)) {
          const Verdict verdict = game.check({color, point});
          superko_bans += verdict == Verdict::superko ? 1 : 0;
          ASSERT_TRUE(verdict == Verdict::legal || found.visits[size.index(point)] == 0);
        }
        const Move move{color, size.point(static_cast<int>(random.below(size.points())))};
        if (game.play(move) != Verdict::legal) {
          ASSERT_EQ(game.play(found.move), Verdict::legal);
        }
      }
    }
  }
  EXPECT_GT(superko_bans, 20);
}

TEST(Search, PlaysGamesToAnEndThatNeedsNoDeadStones) {
  for (const RuleSet set : rule_sets) {
    Game game(*BoardSize::of(7, 6), Rules::of(set));
    const auto seed = static_cast<std::uint64_t>(set);
    while (!game.is_over()) {
      ASSERT_LT(game.moves().size(), 3 * 42U) << name(set);
      ASSERT_EQ(game.play(search(game, {.playouts = 40, .seed = seed})->move), Verdict::legal);
    }
    const LifeEstimate life = estimate_life(game.board());
    EXPECT_EQ(life.dead, PointSet()) << name(set) << '\n' << to_string(game.board());
    EXPECT_EQ(life.open_borders, PointSet()) << name(set) << '\n' << to_string(game.board());
  }
}

TEST(UniformPolicy, DrawsEachCandidateEquallyOften) {
  const Board board = diagram({". X . X . .",  //
                               "X X X X O .",  //
                               ". X . X O O"});
  const Game game(board, Color::black);
  Random random(1);
  std::multiset<Point> drawn;
  for (int draw = 0; draw < 3000; ++draw) {
    drawn.insert(detail::search::uniform_move(game, Color::black, random).point.value());
  }
  for (const char* vertex : {"E3", "F3", "F2"}) {
    EXPECT_NEAR(static_cast<double>(drawn.count(point(board, vertex))), 1000, 100) << vertex;
  }
}

}  // namespace
}  // namespace hoshi::search_test
