#include "reference/game.hpp"

namespace hoshi::reference {

Game::Game(const Grid& start, Color to_move, const Rules& rules) : rules_(rules) {
  push({start, to_move});
}

bool Game::is_over() const {
  return now().ends_game || (positions_.size() > resumed_at_ + 2 && now().passes >= 2);
}

void Game::resume() { resumed_at_ = positions_.size() - 1 - now().passes % 2; }

State Game::after(const Move& move) const {
  const Color other = opponent(move.color);
  State next{now().grid, other, move.is_pass(), now().prisoners};
  const bool takes_button = rules_.button && !now().has_passed;
  next.passes = move.is_pass() && !takes_button ? now().passes + 1 : 0;
  next.has_passed = now().has_passed || move.is_pass();
  next.has_passed_twice = now().has_passed_twice || (now().after_pass && move.is_pass());
  if (move.is_pass()) return next;

  Grid& grid = next.grid;
  grid.set(*move.point, stone(move.color));
  for (const Point side : beside(*move.point)) {
    if (grid.at(side) == stone(other) && !grid.has_liberty(side))
      next.prisoners[move.color] += grid.remove_chain(side);
  }
  if (!grid.has_liberty(*move.point)) next.prisoners[other] += grid.remove_chain(*move.point);
  return next;
}

Verdict Game::check(const Move& move) const {
  const Verdict verdict = check_point(move);
  return verdict == Verdict::legal ? check_result(move, after(move)) : verdict;
}

Verdict Game::play(const Move& move) {
  if (const Verdict verdict = check_point(move); verdict != Verdict::legal) return verdict;
  State next = after(move);
  next.ends_game =
      rules_.repetition_ends_game && !move.is_pass() && breaks_superko(move.color, next.grid);
  const Verdict verdict = check_result(move, next);
  if (verdict == Verdict::legal) push(next);
  return verdict;
}

void Game::undo() {
  positions_.pop_back();
  index_.pop();
}

void Game::push(const State& position) {
  positions_.push_back(position);
  index_.push(position.grid.hash());
}

Verdict Game::check_point(const Move& move) const {
  if (move.is_pass() || now().grid.at(*move.point) == Cell::empty) return Verdict::legal;
  return now().grid.at(*move.point) == Cell::outside ? Verdict::off_board : Verdict::occupied;
}

Verdict Game::check_result(const Move& move, const State& next) const {
  if (move.is_pass()) return Verdict::legal;
  const Color other = opponent(move.color);
  const int own_stones_lost = next.prisoners[other] - now().prisoners[other];
  if (own_stones_lost > 0 && rules_.suicide == SuicideRule::forbidden) return Verdict::suicide;
  if (own_stones_lost == 1 && rules_.suicide == SuicideRule::multi_stone) return Verdict::suicide;
  if (own_stones_lost == 0 && rules_.basic_ko && retakes_ko(move.color, next.grid))
    return Verdict::ko;
  if (!rules_.repetition_ends_game && breaks_superko(move.color, next.grid))
    return Verdict::superko;
  return Verdict::legal;
}

bool Game::retakes_ko(Color mover, const Grid& next) const {
  const bool opponent_moved_last = positions_.size() >= 2 && now().to_move == mover;
  return opponent_moved_last && next == positions_[positions_.size() - 2].grid;
}

bool Game::breaks_superko(Color mover, const Grid& next) const {
  if (rules_.has_cleanup_phases() && now().has_passed_twice) return false;
  return rules_.ko != KoRule::simple && index_.any_with(next.hash(), [&](int number) {
    const State& earlier = positions_[number];
    if (rules_.button && earlier.has_passed != now().has_passed) return false;
    const bool same_turn = earlier.to_move == opponent(mover);
    const bool counts =
        rules_.ko == KoRule::positional || (rules_.ko == KoRule::situational && same_turn) ||
        (rules_.ko == KoRule::natural_situational && same_turn && !earlier.after_pass);
    return counts && earlier.grid == next;
  });
}

}  // namespace hoshi::reference
