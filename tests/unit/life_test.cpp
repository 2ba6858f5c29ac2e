#include "hoshi/life.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <set>
#include <vector>

#include "core/random.hpp"
#include "life/cramped_fight.hpp"
#include "score/regions.hpp"
#include "support/diagram.hpp"

namespace hoshi {
namespace {

using detail::Random;
using Rows = std::initializer_list<std::string_view>;

PointSet points(const Board& board, Rows vertices) {
  PointSet set;
  for (const std::string_view vertex : vertices) set.insert(point(board, vertex));
  return set;
}

/// A position from legal moves drawn uniformly, three in four of them Black's.
Board random_position(BoardSize size, int moves, Random& random) {
  Board board(size);
  for (int move = 0; move < moves; ++move) {
    const Color color = random.below(4) == 0 ? Color::white : Color::black;
    (void)board.play(color, size.point(static_cast<int>(random.below(size.points()))));
  }
  board.pass();
  return board;
}

/// The black stones that are left after every sequence of white moves.
PointSet never_captured(const Board& start) {
  PointSet kept = start.stones().black;
  std::set<std::uint64_t> seen;
  for (std::vector<Board> waiting{start}; !waiting.empty() && !kept.empty();) {
    const Board board = waiting.back();
    waiting.pop_back();
    kept &= board.stones().black;
    for (const Point move : board.legal_moves(Color::white)) {
      if (!seen.insert(board.hash_after_unchecked(Color::white, move)).second) continue;
      waiting.push_back(board);
      waiting.back().play_unchecked(Color::white, move);
    }
  }
  return kept;
}

TEST(UnconditionalLife, TwoEyesHoldTheirStonesAndPrisoners) {
  const Board board = diagram({". X O . X . . .",  //
                               "X X X X X . X .",  //
                               ". . . . . . . .",  //
                               ". . . . . . . ."});
  const UnconditionalLife life = unconditional_life(board, Color::black);
  EXPECT_EQ(life.stones, board.chain(point(board, "A3")));
  EXPECT_EQ(life.territory, points(board, {"A4", "C4", "D4"}));
  EXPECT_TRUE(unconditional_life(board, Color::white).stones.empty());
}

TEST(UnconditionalLife, AFalseEyeDoesNotCount) {
  const Board board = diagram({". X . X . .",  //
                               "X X X O . .",  //
                               "O O O O . .",  //
                               ". . . . . ."});
  const UnconditionalLife life = unconditional_life(board, Color::black);
  EXPECT_TRUE(life.stones.empty());
  EXPECT_TRUE(life.territory.empty());
}

TEST(UnconditionalLife, EqualsAnExhaustiveSearch) {
  Random random(1);
  int partly_alive = 0;
  for (int trial = 0; trial < 300; ++trial) {
    const Board board = random_position(*BoardSize::of(4, 3 + trial % 2), 20, random);
    const PointSet alive = unconditional_life(board, Color::black).stones;
    ASSERT_EQ(alive, never_captured(board)) << to_string(board);
    partly_alive += !alive.empty() && alive != board.stones().black ? 1 : 0;
  }
  EXPECT_GT(partly_alive, 10);
}

/// The stones that are lost in a fight for the left of a board, up to and including a column.
PointSet lost_in_fight(const Board& board, int last_column, Color first) {
  const PointSet region = PointSet::all(*BoardSize::of(last_column + 1, board.size().rows() - 1));
  return detail::life::solve_fight(board, region, first).value();
}

TEST(CrampedFight, NobodyGainsInASeki) {
  const Board board = diagram({". X X X . O . X .",  //
                               "O O O O O O . X X",  //
                               "X X X X X X X X ."});
  EXPECT_EQ(lost_in_fight(board, 6, Color::black), PointSet());
  EXPECT_EQ(lost_in_fight(board, 6, Color::white), PointSet());
}

TEST(CrampedFight, TheStonesOfANakadeAreNotLost) {
  const Board board = diagram({". X X . O X . X .",  //
                               "O O O O O X X X X",  //
                               "X X X X X X . X ."});
  EXPECT_EQ(lost_in_fight(board, 4, Color::black), board.stones().white);
}

TEST(CrampedFight, TheFirstMoveDecidesAStraightThree) {
  const Board board = diagram({". . . O X . X .",  //
                               "O O O O X X X X",  //
                               "X X X X X . X ."});
  EXPECT_EQ(lost_in_fight(board, 3, Color::black), board.stones().white);
  EXPECT_EQ(lost_in_fight(board, 3, Color::white), PointSet());
}

TEST(CrampedFight, AWideRegionIsRefused) {
  Board board(*BoardSize::square(5));
  board.play_unchecked(Color::black, point(board, "C3"));
  EXPECT_EQ(detail::life::solve_fight(board, PointSet::all(board.size()), Color::white),
            std::nullopt);
}

/// A diagram in which "x" and "o" are the dead stones, turned by one of 16 symmetries.
struct Judged {
  Judged(Rows rows, int symmetry) {
    Stones stones;
    const int height = static_cast<int>(rows.size());
    const int width = static_cast<int>(rows.begin()->size() + 1) / 2;
    const bool transposed = (symmetry & 1) != 0;
    for (const Point at : PointSet::all(*BoardSize::of(width, height))) {
      const char mark = rows.begin()[at.row()][2 * at.column()];
      if (mark == '.') continue;
      const int x = (symmetry & 2) != 0 ? width - 1 - at.column() : at.column();
      const int y = (symmetry & 4) != 0 ? height - 1 - at.row() : at.row();
      const Point turned = transposed ? Point(y, x) : Point(x, y);
      const bool black = (mark == 'X' || mark == 'x') == (symmetry < 8);
      (black ? stones.black : stones.white).insert(turned);
      if (mark == 'x' || mark == 'o') dead.insert(turned);
    }
    const auto size = transposed ? BoardSize::of(height, width) : BoardSize::of(width, height);
    board = *Board::from_stones(*size, stones);
    estimate = estimate_life(board, symmetry);
  }

  Board board;
  PointSet dead;
  LifeEstimate estimate;
};

/// The position is finished, and its dead stones are found beyond doubt however it is turned.
void expect_clear(Rows rows) {
  for (const int symmetry : {0, 3, 13, 14}) {
    const Judged judged(rows, symmetry);
    SCOPED_TRACE("\n" + to_string(judged.board));
    EXPECT_EQ(judged.estimate.dead, judged.dead);
    EXPECT_EQ(judged.estimate.unclear, PointSet());
    EXPECT_EQ(judged.estimate.open_borders, PointSet());
    EXPECT_FALSE(judged.estimate.looks_unfinished);
  }
}

TEST(DeadStones, StraysInATerritory) {
  expect_clear({". . . X O . . . .",  //
                ". o . X O . . x .",  //
                ". . . X O . . . .",  //
                "X X X X O O O O O",  //
                ". . . X . O . . .",  //
                ". . o X X O . . ."});
}

TEST(DeadStones, AGroupWithOneEyeOrANakade) {
  expect_clear({". X . o o X . X .",  //
                "o o o o o X X X X",  //
                "X X X X X X . X .",  //
                "o o o . X X X X X",  //
                ". o o . X . . . ."});
}

TEST(DeadStones, AStraightFourLives) {
  expect_clear({". . . . O X . X .",  //
                "O O O O O X X X X",  //
                "X X X X X X . X ."});
}

TEST(DeadStones, ASnapback) {
  expect_clear({". X O O . O .",  //
                "o o X O O O O",  //
                "X X X X X X X",  //
                ". X . X . X ."});
}

TEST(DeadStones, ASekiWithoutEyes) {
  expect_clear({". X X X . O . X .",  //
                "O O O O O O . X X",  //
                "X X X X X X X X ."});
}

TEST(DeadStones, ASekiWithAnEyeEach) {
  expect_clear({". X . O . O X . X",  //
                "X X X O O O X X X",  //
                "O O O X X X X . X",  //
                ". O O O O X X X .",  //
                "O O . O O X . X X"});
}

TEST(DeadStones, ASekiThatNeedsItsFalseEyes) {
  expect_clear({". O . X O . O",  //
                "X O X X O O O",  //
                ". X . X O . O",  //
                "X X X O O O O",  //
                "O O O O . O ."});
}

TEST(DeadStones, AGroupThatDiesByOneMoveStaysAndIsUnclear) {
  const Judged judged({". . . O X . X .",  //
                       "O O O O X X X X",  //
                       "X X X X X . X ."},
                      0);
  EXPECT_EQ(judged.estimate.dead, PointSet());
  EXPECT_EQ(judged.estimate.unclear, judged.board.stones().white);
}

TEST(DeadStones, AnOpenBorderIsNamed) {
  const Judged judged({". . . . X O . . .",  //
                       ". . . . X O . . .",  //
                       ". X X . X O O O O",  //
                       ". . X . X O . . .",  //
                       ". . X . . O . . .",  //
                       ". . X . X O O O O",  //
                       ". . . . X O . . ."},
                      0);
  EXPECT_EQ(judged.estimate.open_borders, points(judged.board, {"E3"}));
  EXPECT_TRUE(judged.estimate.looks_unfinished);
}

TEST(DeadStones, AnOpeningLooksUnfinished) {
  Board board(*BoardSize::square(9));
  for (const std::string_view move : {"C3", "G7"}) {
    const LifeEstimate estimate = estimate_life(board);
    EXPECT_TRUE(estimate.looks_unfinished);
    EXPECT_EQ(estimate.dead, PointSet());
    board.play_unchecked(Color::black, point(board, move));
  }
}

TEST(DeadStones, AnyPositionGetsASoundAndRepeatableAnswer) {
  Random random(4);
  for (const std::string_view text : {"1x1", "2x1", "2x2", "1x9", "3x3", "5x4", "7", "25x2"}) {
    const BoardSize size = *parse_size(text);
    const Board board = random_position(size, size.points(), random);
    const LifeEstimate estimate = estimate_life(board, 7);
    SCOPED_TRACE("\n" + to_string(board));
    EXPECT_EQ(estimate.ownership, estimate_life(board, 7).ownership);
    ASSERT_EQ(static_cast<int>(estimate.ownership.size()), size.points());
    for (const float lead : estimate.ownership) EXPECT_LE(std::abs(lead), 1);
    for (const Color color : {Color::black, Color::white}) {
      const PointSet dead = estimate.dead & board.stones()[color];
      EXPECT_EQ(detail::scoring::flood(dead, board.stones()[color]), dead) << "whole chains";
      EXPECT_FALSE(detail::scoring::overlap(dead, unconditional_life(board, color).stones));
    }
    EXPECT_FALSE(detail::scoring::overlap(estimate.dead | estimate.unclear, board.empty_points()));
  }
}

}  // namespace
}  // namespace hoshi
