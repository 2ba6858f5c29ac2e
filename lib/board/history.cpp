#include "hoshi/detail/history.hpp"

namespace hoshi::detail::board {
namespace {

bool forbids_return_to(const History::Entry& entry, KoRule rule, Color mover) {
  if (rule == KoRule::positional) return true;
  return entry.to_move != mover && (rule == KoRule::situational || !entry.after_pass);
}

bool forbids_repetition(const Rules& rules) {
  return rules.ko != KoRule::simple && !rules.repetition_ends_game;
}

std::uint32_t tag_of(std::uint64_t hash) { return static_cast<std::uint32_t>(hash >> 32); }

}  // namespace

History::Entry::Entry(const Board& board, Color next, int passes_so_far,
                      const Board::Undo& last_move, bool is_new_point)
    : stones(board.stones()),
      prisoners(board.prisoners()),
      passes(passes_so_far),
      to_move(next),
      after_pass(passes_so_far > 0),
      extends_occupied(is_new_point),
      undo(last_move) {}

History::History(const Board& start, Color to_move)
    : board_(start), ever_occupied_(start.stones()) {
  board_.pass();
  latest_in_bucket_.fill(no_entry);
  entries_.emplace_back(board_, to_move, 0, Board::Undo(), false);
  link_board();
}

/// Turns the verdict of the board alone into that of the game.
inline Verdict History::apply_ko_rules(Verdict on_board, Color color, Point point,
                                       const Rules& rules) const {
  if (on_board != Verdict::legal && (on_board != Verdict::ko || rules.basic_ko)) return on_board;
  const bool may_repeat =
      rules.suicide != SuicideRule::forbidden || ever_occupied_[color].contains(point);
  return may_repeat && forbids_repetition(rules) && repeated_by(color, point, rules)
             ? Verdict::superko
             : Verdict::legal;
}

Verdict History::check(const Move& move, const Rules& rules) const {
  if (move.is_pass()) return Verdict::legal;
  return apply_ko_rules(board_.check(move.color, *move.point, rules.suicide), move.color,
                        *move.point, rules);
}

PointSet History::legal_moves(Color color, const Rules& rules, PointSet* banned) const {
  PointSet legal = board_.legal_moves(color, rules.suicide);
  const auto judge = [&](Verdict on_board, Point point) {
    if (apply_ko_rules(on_board, color, point, rules) == Verdict::legal) return;
    legal.erase(point);
    if (banned != nullptr) banned->insert(point);
  };
  if (forbids_repetition(rules)) {
    PointSet suspects = legal & ever_occupied_[color];
    if (rules.suicide != SuicideRule::forbidden) suspects |= legal - board_.legal_moves(color);
    for (const Point point : suspects) judge(Verdict::legal, point);
  }
  if (const std::optional<Point> ko = board_.ko_point(color)) {
    legal.insert(*ko);
    judge(Verdict::ko, *ko);
  }
  return legal;
}

std::optional<History::Repetition> History::repeated_by(Color color, Point point,
                                                        const Rules& rules) const {
  if (rules.has_cleanup_phases() && first_two_passes_ > 0) return std::nullopt;
  return repeated_by(color, point, rules.ko, rules.button ? first_pass_ : 0);
}

std::optional<History::Repetition> History::repeated_by(Color color, Point point, KoRule rule,
                                                        int since) const {
  std::optional<Repetition> found;
  if (rule == KoRule::simple) return found;
  const std::uint64_t hash = board_.hash_after_unchecked(color, point);
  for (int index = latest_in_bucket_[hash % bucket_count]; index >= since;
       index = links_[index].previous_in_bucket) {
    if (links_[index].tag == tag_of(hash) && forbids_return_to(entries_[index], rule, color) &&
        entries_[index].stones == board_.stones_after_unchecked(color, point)) {
      found = {index, found ? found->latest : index};
    }
  }
  return found;
}

[[gnu::flatten]] void History::play_unchecked(const Move& move) {
  const auto& [color, point] = move;
  const int passes_so_far = point ? 0 : passes() + 1;
  const Board::Undo last_move = board_.play_undoably(color, point);
  const bool is_new_point = point && !ever_occupied_[color].contains(*point) && board_.at(*point);
  if (is_new_point) ever_occupied_[color].insert(*point);
  link_board();
  moves_.push_back(move);
  if (passes_so_far == 1 && first_pass_ == 0) first_pass_ = static_cast<int>(moves_.size());
  if (passes_so_far == 2 && first_two_passes_ == 0)
    first_two_passes_ = static_cast<int>(moves_.size());
  entries_.emplace_back(board_, opponent(color), passes_so_far, last_move, is_new_point);
}

void History::undo() {
  const Entry& last = entries_.back();
  if (last.extends_occupied) ever_occupied_[moves_.back().color].erase(*moves_.back().point);
  latest_in_bucket_[board_.hash() % bucket_count] = links_.back().previous_in_bucket;
  links_.pop_back();
  if (first_pass_ == std::ssize(moves_)) first_pass_ = 0;
  if (first_two_passes_ == std::ssize(moves_)) first_two_passes_ = 0;
  moves_.pop_back();
  board_.undo(last.undo);
  entries_.pop_back();
}

inline void History::link_board() {
  int& latest = latest_in_bucket_[board_.hash() % bucket_count];
  links_.push_back({tag_of(board_.hash()), latest});
  latest = static_cast<int>(links_.size()) - 1;
}

}  // namespace hoshi::detail::board
