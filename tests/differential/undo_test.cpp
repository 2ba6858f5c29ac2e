// Board's undo, captured stones and eye test, on seeded random play.
#include <gtest/gtest.h>

#include <vector>

#include "core/random.hpp"
#include "hoshi/board.hpp"
#include "reference/playout.hpp"

namespace hoshi::undo_test {
namespace {

void expect_same(const Board& board, const Board& copy) {
  ASSERT_EQ(board, copy);
  EXPECT_EQ(board.hash(), copy.hash());
  EXPECT_EQ(board.captured(), copy.captured());
  for (const Color color : {Color::black, Color::white}) {
    EXPECT_EQ(board.ko_point(color), copy.ko_point(color));
    EXPECT_EQ(board.prisoners(color), copy.prisoners(color));
  }
  const Board fresh = *Board::from_stones(board.size(), board.stones());
  const reference::Grid grid(board.size(), board.stones());
  for (const Point point : PointSet::all(board.size())) {
    EXPECT_EQ(board.liberties(point), fresh.liberties(point));
    EXPECT_EQ(board.chain(point), fresh.chain(point));
    EXPECT_EQ(board.is_eye(Color::white, point),
              !board.at(point) && reference::is_eye(grid, point, Color::white));
  }
}

TEST(Undo, RestoresTheBoardThroughMergesCapturesAndSuicides) {
  detail::Random random(1);
  for (const auto& [columns, rows] : {std::pair{1, 1}, {3, 3}, {5, 4}, {2, 25}, {25, 2}}) {
    Board board(*BoardSize::of(columns, rows));
    std::vector<std::pair<Board, Board::Undo>> earlier;
    for (int step = 0; step < 1500 && !HasFailure(); ++step) {
      if (!earlier.empty() && random.below(3) == 0) {
        board.undo(earlier.back().second);
        expect_same(board, earlier.back().first);
        earlier.pop_back();
        continue;
      }
      const Color color = random.below(2) == 0 ? Color::black : Color::white;
      const Point point = board.size().point(static_cast<int>(random.below(board.size().points())));
      const Board before = board;
      const bool passes = board.at(point).has_value();
      earlier.emplace_back(
          before, board.play_undoably(color, passes ? std::nullopt : std::optional(point)));
      const PointSet may_leave = before.stones().black | before.stones().white | PointSet{point};
      EXPECT_EQ(board.captured(), may_leave & board.empty_points());
      EXPECT_EQ(board.captured_count(), board.captured().size());
    }
  }
}

}  // namespace
}  // namespace hoshi::undo_test
