// The history behind Game. It is not part of the stable interface.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "hoshi/board.hpp"

namespace hoshi::detail::board {

/// The hash mask that compares every bit. Tests use narrower ones to force collisions.
inline constexpr std::uint64_t whole_hash = ~std::uint64_t{0};

/// The positions of a game so far, indexed by hash for the superko rules.
class History {
 public:
  struct Entry {
    Stones stones;
    std::uint64_t hash;
    Color to_move;
    bool after_pass;
    bool is_repetition;
    int previous_in_bucket;
    ByColor<int> prisoners;
  };

  /// Only the hash bits in `hash_mask` are compared. A match is confirmed on the stones, so a
  /// narrow mask costs time and changes no answer.
  explicit History(std::uint64_t hash_mask = whole_hash);

  void push(const Board& board, Color to_move, bool after_pass, bool is_repetition = false);
  void pop();

  std::span<const Entry> entries() const { return entries_; }

  /// The points where `color` has stood, and perhaps more after pop(). A stone that is played
  /// anywhere else, and stays on the board, repeats no position.
  const PointSet& ever_occupied(Color color) const { return ever_occupied_[color]; }

  /// The latest entry that `rule` forbids `color` to recreate with a stone on the empty `point`.
  std::optional<int> repeated_by(const Board& board, Color color, Point point, KoRule rule) const;
  /// Those of the board's `legal` moves for `color` that a superko rule forbids. `occupied` holds
  /// at least the points where `color` has stood, such as ever_occupied().
  PointSet repeating(const Board& board, Color color, const PointSet& legal, const Rules& rules,
                     const PointSet& occupied) const;

 private:
  static constexpr int bucket_count = 1024;
  static constexpr int no_entry = -1;

  std::uint64_t hash_mask_;
  std::vector<Entry> entries_;
  Stones ever_occupied_;
  std::array<int, bucket_count> latest_in_bucket_;
};

}  // namespace hoshi::detail::board
