// A set of the points of one board, from which a playout draws by rank.
#pragma once

#include "single/board.hpp"

namespace hoshi::kernels::HOSHI_TARGET::single {

class PointBits {
 public:
  /// Makes the set whose rows are `row_of(row)`.
  template <class RowOf>
  PointBits(Shape shape, RowOf row_of) : end_(origin / 64 + (shape.rows + 1) / 2) {
    for (int row = 0; row < shape.rows; ++row) {
      const std::uint32_t bits = row_of(row) & ((1U << shape.columns) - 1);
      words_[origin / 64 + row / 2] |= std::uint64_t{bits} << row % 2 * stride;
      size_ += __builtin_popcount(bits);
    }
  }

  unsigned size() const { return size_; }
  bool contains(std::size_t point) const { return (words_[point / 64] >> point % 64 & 1) != 0; }

  void insert(unsigned point) {
    size_ += unsigned{!contains(point)};
    words_[point / 64] |= std::uint64_t{1} << point % 64;
  }

  /// The point must be in the set.
  void erase(unsigned point) {
    --size_;
    words_[point / 64] ^= std::uint64_t{1} << point % 64;
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (int i = origin / 64; i < end_; ++i)
      for (std::uint64_t rest = words_[i]; rest != 0;) visit(64 * i + queue::take_lowest(rest));
  }

  /// Returns the point that has `rank` others before it in reading order.
  int at(unsigned rank) const {
    unsigned word = origin / 64;
    unsigned rest = rank;
    for (int i = origin / 64; i < end_ - 1; ++i) {
      rank -= __builtin_popcountll(words_[i]);  // It wraps round once the point is passed.
      word += ~rank >> 31;
      rest = opaque(rank < rest ? rank : rest);
    }
    return static_cast<int>(64 * word) + select_bit(words_[word], static_cast<int>(rest));
  }

 private:
  std::uint64_t words_[cell_count / 64] = {};
  unsigned size_ = 0;
  int end_;
};

}  // namespace hoshi::kernels::HOSHI_TARGET::single
