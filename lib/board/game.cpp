#include "hoshi/game.hpp"

#include <algorithm>
#include <stdexcept>

#include "board/zobrist.hpp"

namespace hoshi {

Verdict Game::play(const Move& move) {
  const Verdict verdict = check(move);
  if (verdict != Verdict::legal) return verdict;
  if (rules_.repetition_ends_game && move.point &&
      history_.repeated_by(move.color, *move.point, rules_)) {
    repetitions_.push_back(moves().size() + 1);
  }
  history_.play_unchecked(move);
  return verdict;
}

bool Game::undo() {
  if (moves().empty()) return false;
  if (ended_by_repetition()) repetitions_.pop_back();
  history_.undo();
  return true;
}

Board Game::board_after(std::size_t count) const {
  if (count > moves().size()) throw std::out_of_range("the game has fewer moves");
  // Going back one move further and playing it again restores the ko ban.
  const auto& earlier = history_.entries()[count == 0 ? 0 : count - 1];
  Board then = *Board::from_stones(board().size(), earlier.stones, earlier.prisoners);
  if (count > 0) then.play_undoably(moves()[count - 1].color, moves()[count - 1].point);
  return then;
}

std::uint64_t Game::hash() const {
  return board().hash() ^
         detail::board::hash_of_turn(board().size(), to_move(), board().ko_point(to_move()));
}

bool operator==(const Game& a, const Game& b) {
  const auto& first = a.history_.entries().front();
  const auto& second = b.history_.entries().front();
  return a.rules_ == b.rules_ && a.board().size() == b.board().size() &&
         std::ranges::equal(a.moves(), b.moves()) && first.stones == second.stones &&
         first.to_move == second.to_move && first.prisoners == second.prisoners;
}

}  // namespace hoshi
