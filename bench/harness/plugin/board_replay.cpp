#include "harness/plugin/board_replay.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "harness/cases/single_board.hpp"

namespace hoshi::bench {
namespace {

struct BoardReplay {
  hoshi_board functions;
  BoardFunction tested;

  bool play_last(BoardHandle& board, int side, int move) const {
    if (tested == BoardFunction::copy) {
      // The copy must owe nothing to its own past, nor to the future of the original.
      BoardHandle copy = new_board(functions, side);
      functions.play(copy.get(), 0);
      functions.copy(copy.get(), board.get());
      functions.play(board.get(), move);
      board = std::move(copy);
    } else if (tested == BoardFunction::undo) {
      for (int other = HOSHI_PASS; other < side * side; ++other) {
        if (functions.play(board.get(), other) == 0) continue;
        if (functions.play(board.get(), move) != 0) functions.undo(board.get());
        functions.undo(board.get());
      }
    } else if (tested == BoardFunction::legal_moves && move != HOSHI_PASS) {
      std::vector<std::int16_t> points(side * side);
      points.resize(std::clamp(functions.legal_moves(board.get(), points.data()), 0, side * side));
      if (std::ranges::count(points, move) != 1) return false;
      functions.play(board.get(), move);
      return true;
    }
    return functions.play(board.get(), move) != 0;
  }

  /// The number of moves played.
  int replay(int side, const hoshi_line& line, std::uint8_t* points) const {
    BoardHandle board = new_board(functions, side);
    int played = 0;
    while (played + 1 < line.length && functions.play(board.get(), line.moves[played]) != 0)
      ++played;
    if (played + 1 == line.length && play_last(board, side, line.moves[played])) ++played;
    functions.stones(board.get(), points);
    return played;
  }
};

}  // namespace

std::string_view name(BoardFunction function) {
  constexpr std::array names{"play", "copy", "undo", "legal_moves"};
  return names.at(static_cast<int>(function));
}

hoshi_kernel replay_through(const hoshi_board& functions, BoardFunction tested) {
  static BoardReplay current;  // A C function pointer carries no state.
  current = {functions, tested};
  return {.replay = [](int side, std::size_t count, const hoshi_line* lines, std::int32_t* played,
                       std::uint8_t* boards) {
    for (std::size_t index = 0; index < count; ++index) {
      played[index] = current.replay(side, lines[index], boards + index * side * side);
    }
  }};
}

}  // namespace hoshi::bench
