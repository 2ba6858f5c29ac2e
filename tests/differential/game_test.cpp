// The fast board and game against the reference, on random play by either colour under every rule.
#include "hoshi/game.hpp"

#include <gtest/gtest.h>

#include <map>
#include <vector>

#include "core/random.hpp"
#include "reference/game.hpp"
#include "support/diagram.hpp"

namespace hoshi {
namespace {

void expect_same_chains(const Board& board, const reference::Grid& grid) {
  for (const Point point : board.stones().black | board.stones().white) {
    ASSERT_EQ(board.chain(point), grid.region(point));
    ASSERT_EQ(board.liberty_points(point), grid.liberties(point));
    ASSERT_EQ(board.liberties(point), grid.liberties(point).size());
  }
}

void expect_same_surroundings(const Board& board, const reference::Game& plain) {
  const reference::Grid& grid = plain.now().grid;
  for (const Point point : PointSet::all(board.size())) {
    std::vector<Point> sides;
    for (const Point side : reference::beside(point)) {
      if (grid.at(side) != reference::Cell::outside) sides.push_back(side);
    }
    const Neighbors neighbors = board.neighbors(point);
    ASSERT_EQ(std::vector(neighbors.begin(), neighbors.end()), sides);

    int code = 0;
    for (const int place : {8, 7, 6, 5, 3, 2, 1, 0}) {
      const Point other(point.column() + place % 3 - 1, point.row() + place / 3 - 1);
      code = 4 * code + static_cast<int>(grid.at(other));
    }
    ASSERT_EQ(board.pattern(point), code);

    for (const Color color : {Color::black, Color::white}) {
      const reference::Grid after = board.at(point) ? grid : plain.after({color, point}).grid;
      const bool stays = after.at(point) != grid.at(point);
      ASSERT_EQ(board.liberties_after(color, point), stays ? after.liberties(point).size() : 0)
          << to_string(board) << to_string(point, board.size());
    }
  }
  EXPECT_EQ(board.pattern({-1, 0}), 0xffff);
  EXPECT_EQ(board.liberties_after(Color::black, {0, 100}), 0);
}

/// Compares the games after each move, and in full after every `stride` moves.
void play_both(BoardSize size, const Rules& rules, int moves, int stride, detail::Random& random,
               std::map<Verdict, int>& seen) {
  Game game(size, rules);
  reference::Game plain(reference::Grid(size), Color::black, rules);
  for (int i = 0; i < moves; ++i) {
    Move move{random.below(10) == 0 ? opponent(game.to_move()) : game.to_move()};
    const PointSet empty = game.board().empty_points();
    if (random.below(8) != 0)
      move.point = *std::next(empty.begin(), static_cast<int>(random.below(empty.size())));
    ASSERT_EQ(game.play(move), plain.play(move));
    ASSERT_EQ(game.board().stones(), plain.now().grid.stones());
    ASSERT_EQ(game.is_over(), plain.is_over());
    if (i % stride != 0) continue;

    expect_same_chains(game.board(), plain.now().grid);
    expect_same_surroundings(game.board(), plain);
    ASSERT_EQ(game.board().hash(), Board::from_stones(size, game.board().stones())->hash());
    for (const Color color : {Color::black, Color::white}) {
      ASSERT_EQ(game.board().prisoners(color), plain.now().prisoners[color]);
      const PointSet legal = game.legal_moves(color);
      for (const Point point : PointSet::all(size)) {
        const Verdict verdict = plain.check({color, point});
        ASSERT_EQ(game.check({color, point}), verdict) << to_string(game.board());
        ASSERT_EQ(legal.contains(point), verdict == Verdict::legal);
        ++seen[verdict];
      }
    }
  }
}

TEST(GameAgainstReference, SmallBoardsUnderEveryRule) {
  detail::Random random(1);
  std::map<Verdict, int> seen;
  for (int round = 0; round < 240 && !HasFailure(); ++round) {
    const int columns = 1 + static_cast<int>(random.below(5));
    const BoardSize size = *BoardSize::of(columns, 1 + static_cast<int>(random.below(4)));
    const Rules rules{.ko = static_cast<KoRule>(round % 4),
                      .suicide = static_cast<SuicideRule>(round / 4 % 3)};
    play_both(size, rules, 60, 1, random, seen);
  }
  for (const Verdict verdict : {Verdict::suicide, Verdict::ko, Verdict::superko}) {
    EXPECT_GT(seen[verdict], 100) << name(verdict);
  }
}

TEST(GameAgainstReference, TheLargestBoard) {
  detail::Random random(2);
  std::map<Verdict, int> seen;
  play_both(*BoardSize::square(max_side), Rules::of(RuleSet::tromp_taylor), 1200, 150, random,
            seen);
  EXPECT_GT(seen[Verdict::superko], 0);
}

TEST(Game, AgreesWithTheReferenceWithoutBasicKoAndWhereARepetitionEndsTheGame) {
  detail::Random random(1);
  std::map<Verdict, int> seen;
  for (int index = 0; index < 48; ++index) {
    SCOPED_TRACE(index);
    const Rules rules{.ko = static_cast<KoRule>(index % 4),
                      .suicide = static_cast<SuicideRule>(index / 4 % 3),
                      .basic_ko = index / 12 % 2 == 0,
                      .repetition_ends_game = index >= 24};
    play_both(*BoardSize::of(3, 2), rules, 100, 5, random, seen);
  }
  EXPECT_GT(seen[Verdict::ko], 0);
}

TEST(Game, AgreesWithTheReferenceOnTheButtonAndTheCleanupPhases) {
  detail::Random random(3);
  std::map<Verdict, int> seen;
  for (int index = 0; index < 240 && !HasFailure(); ++index) {
    const bool has_button = index % 2 == 0;
    const Rules rules{.ko = static_cast<KoRule>(index / 2 % 4),
                      .suicide = static_cast<SuicideRule>(index / 8 % 3),
                      .counting = has_button ? Counting::area : Counting::territory,
                      .button = has_button,
                      .katago = true};
    play_both(*BoardSize::of(2 + index / 24 % 3, 1), rules, 40, 1, random, seen);
  }
  EXPECT_GT(seen[Verdict::superko], 100);
}

}  // namespace
}  // namespace hoshi
