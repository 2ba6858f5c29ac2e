#include <gtest/gtest.h>

#include "support/diagram.hpp"

namespace hoshi {
namespace {

using enum Color;

TEST(Capture, FillingTheLastLibertyRemovesACornerStone) {
  Board board = diagram({". . .",  //
                         "X . .",  //
                         "O . ."});
  ASSERT_EQ(board.play(black, point(board, "B1")), Verdict::legal);
  EXPECT_EQ(board, diagram({". . .",  //
                            "X . .",  //
                            ". X ."}));
  EXPECT_EQ(board.prisoners(black), 1);
}

TEST(Capture, AChainTouchedOnTwoSidesIsTakenOnce) {
  Board board = diagram({"O O X",  //
                         "O . .",  //
                         "X . ."});
  ASSERT_EQ(board.play(black, point(board, "B2")), Verdict::legal);
  EXPECT_EQ(board.prisoners(black), 3);
  EXPECT_EQ(board.liberties(point(board, "B2")), 4);
}

TEST(Liberties, ASharedLibertyCountsOnceAfterAMerge) {
  Board board = diagram({"X . X",  //
                         "X . X",  //
                         ". . ."});
  ASSERT_EQ(board.play(black, point(board, "B3")), Verdict::legal);
  EXPECT_EQ(board.liberties(point(board, "A2")), 3);
  EXPECT_EQ(board.chain(point(board, "A2")).size(), 5);
}

TEST(Suicide, EachRuleAllowsItsOwn) {
  const Board board = diagram({". X O . X ."});
  const Point alone = point(board, "F1");
  const Board pair = diagram({"O . X ."});
  const Point joined = point(pair, "B1");
  EXPECT_EQ(board.check(white, alone, SuicideRule::multi_stone), Verdict::suicide);
  EXPECT_EQ(board.check(white, alone, SuicideRule::any), Verdict::legal);
  EXPECT_EQ(pair.check(white, joined, SuicideRule::forbidden), Verdict::suicide);
  EXPECT_EQ(pair.check(white, joined, SuicideRule::multi_stone), Verdict::legal);
}

TEST(Ko, BansOnlyTheOpponentAndOnlyForOneMove) {
  Board board = diagram({". O X",  //
                         "O X .",  //
                         ". . ."});
  const Point ko = point(board, "B3");
  ASSERT_EQ(board.play(black, point(board, "A3")), Verdict::legal);
  EXPECT_EQ(board.check(white, ko), Verdict::ko);
  EXPECT_EQ(board.check(black, ko), Verdict::legal);
  board.pass();
  EXPECT_EQ(board.check(white, ko), Verdict::legal);
}

TEST(Board, AnIllegalMoveChangesNothing) {
  const Board before = diagram({". X ."});
  Board board = before;
  EXPECT_EQ(board.play(white, {1, 0}), Verdict::occupied);
  EXPECT_EQ(board.play(white, {0, 0}), Verdict::suicide);
  EXPECT_EQ(board.play(white, {3, 0}), Verdict::off_board);
  EXPECT_EQ(board.play(black, {256, 0}), Verdict::off_board);
  EXPECT_EQ(board, before);
  EXPECT_EQ(board.hash(), before.hash());
}

TEST(Board, RefusesImpossibleSetups) {
  const BoardSize size = *BoardSize::of(2, 1);
  const auto message = [&](const PointSet& black_stones, const PointSet& white_stones) {
    return Board::from_stones(size, {black_stones, white_stones}).error().message;
  };
  const PointSet left{Point(0, 0)};
  EXPECT_EQ(message(left, left), "A1 holds both a black and a white stone: remove one");
  EXPECT_EQ(message(left, {Point(1, 0)}),
            "the chain at A1 has no liberty: remove it or a stone beside it");
  EXPECT_EQ(message(left, {Point(0, 1)}),
            "the stone in column 0, row 1 (from 0) is off the 2x1 board");
}

Game game_of(const Rules& rules, std::initializer_list<std::string_view> vertices) {
  Game game(*BoardSize::square(5), rules);
  for (const std::string_view vertex : vertices) {
    const Move move = vertex == "pass"
                          ? Move::pass(game.to_move())
                          : Move{game.to_move(), *parse_point(vertex, game.board().size())};
    EXPECT_EQ(game.play(move), Verdict::legal) << vertex;
  }
  return game;
}

TEST(Game, WithoutBasicKoOnlySuperkoBarsARetake) {
  const Move retake{Color::black, Point(3, 2)};
  const auto verdict = [&](KoRule ko, bool basic_ko) {
    const Game game = game_of({.ko = ko, .basic_ko = basic_ko},
                              {"E2", "D2", "D3", "C3", "E4", "D4", "pass", "E3"});
    EXPECT_EQ(game.legal_moves(Color::black).contains(*retake.point),
              game.check(retake) == Verdict::legal);
    return game.check(retake);
  };
  EXPECT_EQ(verdict(KoRule::natural_situational, true), Verdict::ko);
  EXPECT_EQ(verdict(KoRule::natural_situational, false), Verdict::legal);
  EXPECT_EQ(verdict(KoRule::situational, false), Verdict::superko);
}

TEST(Game, ARepetitionCanEndIt) {
  Game game = game_of({.basic_ko = false, .repetition_ends_game = true},
                      {"E2", "D2", "D3", "C3", "E4", "D4", "pass", "E3", "D3"});
  EXPECT_TRUE(game.ended_by_repetition() && game.is_over());
  game.undo();
  EXPECT_FALSE(game.is_over());
}

TEST(Game, ShowsItsEarlierBoardsAndComparesByItsMoves) {
  const Game game = game_of({}, {"E2", "D2", "D3", "C3", "E4", "D4", "pass", "E3", "A1"});
  EXPECT_EQ(game.start(), Board(game.board().size()));
  EXPECT_EQ(game.board_after(8).ko_point(Color::black), Point(3, 2));
  EXPECT_EQ(game.board_after(8).prisoners(Color::white), 1);
  EXPECT_THROW(game.board_after(10), std::out_of_range);

  const Game one = game_of({}, {"A1", "B2", "C3"});
  const Game transposed = game_of({}, {"C3", "B2", "A1"});
  EXPECT_EQ(one.hash(), transposed.hash());
  EXPECT_NE(one.hash(), game_of({}, {"A1", "B2", "C3", "pass"}).hash());
  EXPECT_FALSE(one == transposed);
  EXPECT_TRUE(one == game_of({}, {"A1", "B2", "C3"}));
}

}  // namespace
}  // namespace hoshi
