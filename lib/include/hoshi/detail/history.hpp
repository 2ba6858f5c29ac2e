// The history behind Game. It is not part of the stable interface.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "hoshi/board.hpp"
#include "hoshi/move.hpp"

namespace hoshi::detail::board {

/// A stack that is cheap to copy, because copies share all but its top few items. A shared block
/// is never written to, so each copy may belong to another thread.
template <class T>
class SharedStack {
 public:
  std::size_t size() const { return blocks_.size() * block_size + top_.size(); }
  const T& operator[](std::size_t index) const {
    const std::size_t block = index / block_size;
    return (block < blocks_.size() ? *blocks_[block] : top_)[index % block_size];
  }
  const T& front() const { return (*this)[0]; }
  const T& back() const { return top_.empty() ? blocks_.back()->back() : top_.back(); }

  /// Constructs an item in place. The arguments must not refer to an item of this stack.
  template <class... Arguments>
  void emplace_back(Arguments&&... arguments) {
    if (top_.size() == block_size) {
      blocks_.push_back(std::make_shared<const Block>(std::exchange(top_, {})));
    }
    top_.reserve(block_size);
    top_.emplace_back(std::forward<Arguments>(arguments)...);
  }

  void pop_back() {
    if (top_.empty()) {
      top_ = *blocks_.back();
      blocks_.pop_back();
    }
    top_.pop_back();
  }

 private:
  using Block = std::vector<T>;
  static constexpr std::size_t block_size = 16;

  std::vector<std::shared_ptr<const Block>> blocks_;
  Block top_;
};

/// A board with every position before it. This class alone decides whether a move is legal in a
/// game. It takes the rules with each question, so one history can be judged under several.
class History {
 public:
  struct Entry {
    Entry(const Board& board, Color next, int passes_so_far, const Board::Undo& last_move,
          bool is_new_point);

    Stones stones;
    ByColor<int> prisoners;
    int passes;  ///< The number of passes in a row that led here.
    Color to_move;
    bool after_pass;
    bool extends_occupied;  ///< Whether the last mover had never stood on the point played.
    Board::Undo undo;
  };

  /// The first and the latest time that a position stood, as indices into entries().
  struct Repetition {
    int first;
    int latest;
  };

  /// The history begins here, so `start` loses its ko ban.
  History(const Board& start, Color to_move);

  const Board& board() const { return board_; }
  std::span<const Move> moves() const { return moves_; }
  /// The start, then the position after each move.
  const SharedStack<Entry>& entries() const { return entries_; }
  Color to_move() const { return entries_.back().to_move; }
  int passes() const { return entries_.back().passes; }
  /// Counts only the passes that bring the end of the game nearer.
  int passes(const Rules& rules) const {
    return rules.button ? std::min(passes(), static_cast<int>(moves_.size()) - first_pass_)
                        : passes();
  }
  /// The points where each colour has stood. A stone that stays anywhere else repeats nothing.
  const Stones& ever_occupied() const { return ever_occupied_; }

  Verdict check(const Move& move, const Rules& rules) const;
  /// Returns the points where check() says `legal`. Those where it says `ko` or `superko` are added
  /// to `banned`, if that is given.
  PointSet legal_moves(Color color, const Rules& rules, PointSet* banned = nullptr) const;

  /// Finds the positions from entry `since` on that `rule` forbids, and that a stone on an empty
  /// point would repeat.
  std::optional<Repetition> repeated_by(Color color, Point point, KoRule rule, int since = 0) const;
  /// Looks only at the positions that superko remembers under these rules.
  std::optional<Repetition> repeated_by(Color color, Point point, const Rules& rules) const;

  /// Plays a pass, or a stone on an empty point of the board.
  void play_unchecked(const Move& move);
  /// Takes back the last move, which must exist.
  void undo();

 private:
  static constexpr int bucket_count = 1024;
  static constexpr int no_entry = -1;

  /// An entry's place in a chained hash table. A matching `tag` is confirmed on the stones.
  struct Link {
    std::uint32_t tag;
    int previous_in_bucket;
  };

  Verdict apply_ko_rules(Verdict on_board, Color color, Point point, const Rules& rules) const;
  void link_board();

  Board board_;
  std::vector<Move> moves_;
  SharedStack<Entry> entries_;
  // The entries after the first pass, and after the first two in a row; 0 until then.
  int first_pass_ = 0;
  int first_two_passes_ = 0;
  Stones ever_occupied_;
  std::vector<Link> links_;
  std::array<int, bucket_count> latest_in_bucket_;
};

}  // namespace hoshi::detail::board
