// What the playouts from one position add up to. All sums are integers, so that they do not depend
// on the order of the playouts.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "hoshi/point_set.hpp"
#include "hoshi/rules.hpp"

namespace hoshi::detail::batch {

class RolloutSums {
 public:
  RolloutSums(BoardSize size, bool with_ownership) : size_(size), with_ownership_(with_ownership) {
    clear();
  }

  void clear();
  void add(int half_score, Tie tie, const ByColor<PointSet>& owned);
  void add_void() { ++playouts_; }
  void merge(const RolloutSums& other);

  /// With the void ones.
  int playouts() const { return playouts_; }
  float black_win_rate() const { return mean(half_wins_) / 2; }
  float result() const { return mean(half_wins_ - counted_); }
  float score() const { return mean(half_scores_) / 2; }
  void write_ownership(std::span<float> out) const;

 private:
  static constexpr int row_length = 32;

  float mean(std::int64_t sum) const;

  BoardSize size_;
  bool with_ownership_;
  int playouts_;
  int counted_;
  std::int64_t half_wins_;
  std::int64_t half_scores_;
  std::array<std::array<std::int32_t, row_length>, max_side> owners_;  // Black's less White's.
};

}  // namespace hoshi::detail::batch
