#include "board/move_tree.hpp"

#include <utility>

namespace hoshi::detail::board {

MoveTree::MoveTree(const Game& start, bool with_passes, std::function<void()> poll,
                   std::uint64_t hash_mask)
    : rules_(start.rules()),
      with_passes_(with_passes),
      poll_(std::move(poll)),
      history_(hash_mask) {
  Node root{start.board(), {}, start.passes()};
  for (const History::Entry& entry : start.detail_history().entries()) {
    history_.push(*Board::from_stones(root.board.size(), entry.stones), entry.to_move,
                  entry.after_pass);
    root.ever_occupied |= entry.stones.black | entry.stones.white;
  }
  path_.push_back(root);
}

PointSet MoveTree::legal_stones() const {
  const Node& node = path_.back();
  const Color color = to_move();
  PointSet legal = node.board.legal_moves(color, rules_.suicide);
  if (const auto ko = node.board.ko_point(color); ko && !rules_.basic_ko) legal.insert(*ko);
  if (rules_.ko == KoRule::simple) return legal;
  return legal - history_.repeating(node.board, color, legal, rules_, node.ever_occupied);
}

std::vector<Move> MoveTree::moves() const {
  std::vector<Move> moves;
  if (is_over()) return moves;
  for (const Point point : legal_stones()) moves.push_back({to_move(), point});
  if (with_passes_) moves.push_back(Move::pass(to_move()));
  return moves;
}

void MoveTree::play(const Move& move) {
  path_.push_back(path_.back());
  Node& node = path_.back();
  if (move.is_pass()) {
    node.board.pass();
    ++node.passes;
  } else {
    node.board.play_unchecked(move.color, *move.point);
    node.ever_occupied.insert(*move.point);
    node.passes = 0;
  }
  history_.push(node.board, opponent(move.color), move.is_pass());
}

void MoveTree::undo() {
  path_.pop_back();
  history_.pop();
}

template <class Count>
std::uint64_t MoveTree::sum_over_moves(Count count) {
  if (++visits_ % 1024 == 0) poll_();
  std::uint64_t sum = 0;
  const auto visit = [&](const Move& move) {
    play(move);
    sum += count();
    undo();
  };
  for (const Point point : legal_stones()) visit({to_move(), point});
  if (with_passes_) visit(Move::pass(to_move()));
  return sum;
}

std::uint64_t MoveTree::count_lines(int depth) {
  if (depth == 0) return 1;
  if (is_over()) return 0;
  if (depth == 1) return legal_stones().size() + (with_passes_ ? 1 : 0);
  return sum_over_moves([&] { return count_lines(depth - 1); });
}

std::uint64_t MoveTree::count_games() {
  return is_over() ? 1 : sum_over_moves([&] { return count_games(); });
}

}  // namespace hoshi::detail::board
