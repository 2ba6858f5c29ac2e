// What the playouts from one position add up to. All sums are integers, so that they do not depend
// on the order of the playouts.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "hoshi/outcome.hpp"
#include "hoshi/point_set.hpp"

namespace hoshi::detail::batch {

class RolloutSums {
 public:
  RolloutSums(BoardSize size, bool with_ownership) : size_(size), with_ownership_(with_ownership) {
    clear();
  }

  void clear();
  /// A void playout counts towards playouts() alone.
  void add(Outcome outcome, int half_score, const ByColor<PointSet>& owned);
  void merge(const RolloutSums& other);

  int playouts() const { return playouts_; }
  float black_win_rate() const { return mean(results_ + counted_) / 2; }
  float result() const { return mean(results_); }
  float score() const { return mean(half_scores_) / 2; }
  void write_ownership(std::span<float> out) const;

 private:
  static constexpr int row_length = 32;

  float mean(std::int64_t sum) const;

  BoardSize size_;
  bool with_ownership_;
  int playouts_;
  int counted_;
  std::int64_t results_;  // Black's wins less White's.
  std::int64_t half_scores_;
  std::array<std::array<std::int32_t, row_length>, max_side> owners_;  // Black's less White's.
};

}  // namespace hoshi::detail::batch
