// Exhaustive search for short cycles on tiny boards.

#include "board/colorings.hpp"
#include "hoshi/board.hpp"
#include "ko/search.hpp"

namespace hoshi::detail::ko {
namespace {

bool is_first_of_its_reflections(const MoveSequence& line, std::uint64_t number) {
  for (int variant = 1; variant < Symmetry::count_for(line.size); ++variant) {
    if (board::number_of(line.size, variant_of(line, variant).setup) < number) {
      return false;
    }
  }
  return true;
}

/// Whether `color` and the opponent have the turns left to put back their missing stones.
bool can_return(const Stones& goal, const Stones& now, Color color, int moves_left) {
  return (goal[color] - now[color]).size() <= (moves_left + 1) / 2 &&
         (goal[opponent(color)] - now[opponent(color)]).size() <= moves_left / 2;
}

void extend(MoveSequence& line, const Board& board, Color color, int moves_left,
            const LineSink& sink) {
  if (moves_left == 0 || !can_return(line.setup, board.stones(), color, moves_left)) return;
  for (const Point point : board.empty_points()) {
    line.moves.push_back({color, point});
    if (board.stones_after_unchecked(color, point) == line.setup) {
      sink(line);
    } else if (moves_left > 1 && board.check(color, point, SuicideRule::any) == Verdict::legal) {
      Board next = board;
      next.play_unchecked(color, point);
      extend(line, next, opponent(color), moves_left - 1, sink);
    }
    line.moves.pop_back();
  }
  Board next = board;
  next.pass();
  line.moves.push_back(Move::pass(color));
  extend(line, next, opponent(color), moves_left - 1, sink);
  line.moves.pop_back();
}

}  // namespace

int exhaustive_depth(BoardSize size) { return size.points() <= 4 ? 7 : size.points() <= 6 ? 5 : 4; }

void search_exhaustively(BoardSize size, int part, int parts, const LineSink& sink) {
  for (std::uint64_t number = part; number < board::coloring_count(size.points());
       number += parts) {
    MoveSequence line{size, board::coloring(size, number)};
    if (!is_first_of_its_reflections(line, number)) continue;
    if (const Result<Board> board = Board::from_stones(size, line.setup)) {
      extend(line, *board, line.to_move, exhaustive_depth(size), sink);
    }
  }
}

}  // namespace hoshi::detail::ko
