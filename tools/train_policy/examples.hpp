// The positions that label.py wrote.
#pragma once

#include <cstdint>
#include <istream>
#include <utility>
#include <vector>

#include "hoshi_kernels/kernels.hpp"

namespace hoshi::train {

inline constexpr kernels::Shape shape{19, 19};
inline constexpr int points = shape.columns * shape.rows;

struct Example {
  int game;
  int move;  ///< How many have been played.
  kernels::Start start;
  std::vector<std::pair<int, float>> policy;  ///< KataGo's likely moves, and their probabilities.
  std::vector<std::int8_t> ownership;         ///< From 100 (Black's) to -100.
};

/// Throws BadResult for a line that it cannot read.
std::vector<Example> read_examples(std::istream& lines);

}  // namespace hoshi::train
