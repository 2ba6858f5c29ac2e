// What one row of a data set is to teach.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

#include "hoshi/color.hpp"

namespace hoshi::detail::dataset {

inline constexpr float unknown = std::numeric_limits<float>::quiet_NaN();

/// The bits of the array `estimated`, for the labels that come from a network or from playouts.
enum Estimated : std::uint8_t {
  estimated_result = 1,
  estimated_score = 2,
  estimated_ownership = 4,
  all_estimated = 7
};

/// The training targets of the position before a move, from Black's side and in the reading order
/// of the game's own board. The encoder turns them to the mover's side and to the layout's order.
struct Targets {
  int move = 0;                      ///< How many moves came before.
  std::span<const float> policy;     ///< For each point and the pass; empty for the move played.
  bool has_policy = true;            ///< False if the move is not to be taught.
  float result = unknown;            ///< From -1 to 1.
  float score = unknown;             ///< Komi included.
  std::span<const float> ownership;  ///< For each point, from -1 to 1; empty if unknown.
  float value = unknown;             ///< A search's estimate of the result.
  float value_score = unknown;       ///< A search's estimate of the score.
  std::uint8_t estimated = 0;
};

/// Turns a value from Black's side to the mover's, or back. Zero and NaN get one spelling each.
inline float for_mover(float value, Color mover) {
  if (std::isnan(value)) return unknown;
  return (mover == Color::black ? value : -value) + 0.0F;
}

}  // namespace hoshi::detail::dataset
