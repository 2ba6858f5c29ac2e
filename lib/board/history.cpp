#include "hoshi/detail/history.hpp"

namespace hoshi::detail::board {
namespace {

bool bars(KoRule rule, const History::Entry& entry, Color mover) {
  if (rule == KoRule::positional) return true;
  return entry.to_move != mover && (rule == KoRule::situational || !entry.after_pass);
}

}  // namespace

History::History(std::uint64_t hash_mask) : hash_mask_(hash_mask) {
  latest_in_bucket_.fill(no_entry);
}

void History::push(const Board& board, Color to_move, bool after_pass, bool is_repetition) {
  const std::uint64_t hash = board.hash() & hash_mask_;
  int& latest = latest_in_bucket_[hash % bucket_count];
  entries_.push_back({board.stones(),
                      hash,
                      to_move,
                      after_pass,
                      is_repetition,
                      latest,
                      {board.prisoners(Color::black), board.prisoners(Color::white)}});
  latest = static_cast<int>(entries_.size()) - 1;
  ever_occupied_.black |= board.stones().black;
  ever_occupied_.white |= board.stones().white;
}

void History::pop() {
  latest_in_bucket_[entries_.back().hash % bucket_count] = entries_.back().previous_in_bucket;
  entries_.pop_back();
}

std::optional<int> History::repeated_by(const Board& board, Color color, Point point,
                                        KoRule rule) const {
  if (rule == KoRule::simple) return std::nullopt;
  const std::uint64_t hash = board.hash_after_unchecked(color, point) & hash_mask_;
  for (int index = latest_in_bucket_[hash % bucket_count]; index != no_entry;
       index = entries_[index].previous_in_bucket) {
    const Entry& entry = entries_[index];
    if (entry.hash == hash && bars(rule, entry, color) &&
        entry.stones == board.stones_after_unchecked(color, point)) {
      return index;
    }
  }
  return std::nullopt;
}

PointSet History::repeating(const Board& board, Color color, const PointSet& legal,
                            const Rules& rules, const PointSet& occupied) const {
  PointSet repeats;
  if (rules.ko == KoRule::simple) return repeats;
  PointSet suspects = legal & occupied;
  if (rules.suicide != SuicideRule::forbidden) {
    suspects |= legal - board.legal_moves(color, SuicideRule::forbidden);
  }
  for (const Point point : suspects) {
    if (repeated_by(board, color, point, rules.ko)) repeats.insert(point);
  }
  return repeats;
}

}  // namespace hoshi::detail::board
