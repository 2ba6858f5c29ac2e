#include "hoshi/game.hpp"

#include <algorithm>
#include <stdexcept>

#include "board/zobrist.hpp"

namespace hoshi {

Game::Game(BoardSize size, const Rules& rules) : Game(Board(size), Color::black, rules) {}

Game::Game(const Board& start, Color to_move, const Rules& rules) : rules_(rules), board_(start) {
  board_.pass();  // The history begins here, so there is no ko to retake.
  history_.push(board_, to_move, false);
}

int Game::passes() const {
  const auto last_stone = std::find_if_not(moves_.rbegin(), moves_.rend(),
                                           [](const Move& move) { return move.is_pass(); });
  return static_cast<int>(last_stone - moves_.rbegin());
}

bool Game::repeats(Color color, Point point) const {
  const bool surely_stays = rules_.suicide == SuicideRule::forbidden;
  if (surely_stays && !history_.ever_occupied(color).contains(point)) return false;
  return history_.repeated_by(board_, color, point, rules_.ko).has_value();
}

Verdict Game::check(const Move& move) const {
  if (move.is_pass()) return Verdict::legal;
  const Verdict verdict = board_.check(move.color, *move.point, rules_.suicide);
  if (verdict != Verdict::legal && (verdict != Verdict::ko || rules_.basic_ko)) return verdict;
  return !rules_.repetition_ends_game && repeats(move.color, *move.point) ? Verdict::superko
                                                                          : Verdict::legal;
}

PointSet Game::legal_moves(Color color) const {
  PointSet legal = board_.legal_moves(color, rules_.suicide);
  if (const auto ko = board_.ko_point(color); ko && !rules_.basic_ko) legal.insert(*ko);
  if (rules_.repetition_ends_game) return legal;
  return legal - history_.repeating(board_, color, legal, rules_, history_.ever_occupied(color));
}

Verdict Game::play(const Move& move) {
  const Verdict verdict = check(move);
  if (verdict != Verdict::legal) return verdict;
  const bool is_repetition =
      rules_.repetition_ends_game && move.point && repeats(move.color, *move.point);
  undos_.push_back(board_.play_undoably(move.color, move.point));
  history_.push(board_, opponent(move.color), move.is_pass(), is_repetition);
  moves_.push_back(move);
  return verdict;
}

bool Game::undo() {
  if (moves_.empty()) return false;
  moves_.pop_back();
  history_.pop();
  board_.undo(undos_.back());
  undos_.pop_back();
  return true;
}

Board Game::board_after(std::size_t count) const {
  if (count > moves_.size()) throw std::out_of_range("the game has fewer moves");
  // Going back one move further and playing it again restores the ko ban.
  const auto& earlier = history_.entries()[count == 0 ? 0 : count - 1];
  Board board = *Board::from_stones(board_.size(), earlier.stones, earlier.prisoners);
  if (count > 0) board.play_undoably(moves_[count - 1].color, moves_[count - 1].point);
  return board;
}

std::uint64_t Game::hash() const {
  return board_.hash() ^
         detail::board::hash_of_turn(board_.size(), to_move(), board_.ko_point(to_move()));
}

bool operator==(const Game& a, const Game& b) {
  const auto& first = a.history_.entries().front();
  const auto& second = b.history_.entries().front();
  return a.rules_ == b.rules_ && a.board_.size() == b.board_.size() && a.moves_ == b.moves_ &&
         first.stones == second.stones && first.to_move == second.to_move &&
         first.prisoners == second.prisoners;
}

}  // namespace hoshi
