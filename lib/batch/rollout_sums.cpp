#include "batch/rollout_sums.hpp"

#include <algorithm>
#include <limits>

namespace hoshi::detail::batch {
namespace {

/// The bits of each byte as eight numbers, which the compiler adds in vectors.
constexpr auto bits_of_byte = [] {
  std::array<std::array<std::int32_t, 8>, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0; bit < 8; ++bit) table[byte][bit] = byte >> bit & 1;
  }
  return table;
}();

}  // namespace

void RolloutSums::clear() {
  playouts_ = counted_ = 0;
  results_ = half_scores_ = 0;
  if (with_ownership_)
    std::fill_n(owners_.begin(), size_.rows(), std::array<std::int32_t, row_length>{});
}

void RolloutSums::add(Outcome outcome, int half_score, const ByColor<PointSet>& owned) {
  ++playouts_;
  if (outcome.is_void) return;
  ++counted_;
  half_scores_ += half_score;
  results_ += outcome.value_for(Color::black);
  for (int row = 0; with_ownership_ && row < size_.rows(); ++row) {
    for (int first = 0; first < size_.columns(); first += 8) {
      const auto black = bits_of_byte[owned.black.row(row) >> first & 0xff];
      const auto white = bits_of_byte[owned.white.row(row) >> first & 0xff];
      for (int i = 0; i < 8; ++i) owners_[row][first + i] += black[i] - white[i];
    }
  }
}

void RolloutSums::merge(const RolloutSums& other) {
  playouts_ += other.playouts_;
  counted_ += other.counted_;
  results_ += other.results_;
  half_scores_ += other.half_scores_;
  for (int row = 0; with_ownership_ && row < size_.rows(); ++row) {
    for (int column = 0; column < row_length; ++column)
      owners_[row][column] += other.owners_[row][column];
  }
}

float RolloutSums::mean(std::int64_t sum) const {
  if (counted_ == 0) return std::numeric_limits<float>::quiet_NaN();
  return static_cast<float>(static_cast<double>(sum) / counted_);
}

void RolloutSums::write_ownership(std::span<float> out) const {
  const float count = counted_ > 0 ? static_cast<float>(counted_) : mean(0);
  const int columns = size_.columns();
  for (int row = 0; row < size_.rows(); ++row) {
    for (int column = 0; column < columns; ++column) {
      out[row * columns + column] = static_cast<float>(owners_[row][column]) / count;
    }
  }
}

}  // namespace hoshi::detail::batch
