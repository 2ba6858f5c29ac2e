// The positions that label.py wrote.
#pragma once

#include <istream>
#include <vector>

#include "hoshi_kernels/kernels.hpp"

namespace hoshi::train {

inline constexpr int side = 19;
inline constexpr int points = side * side;

struct Example {
  int game;
  kernels::Start start;
  std::vector<float> ownership;  ///< From 1 (Black's) to -1.
};

/// Throws BadResult for a line that it cannot read.
std::vector<Example> read_examples(std::istream& lines);

}  // namespace hoshi::train
