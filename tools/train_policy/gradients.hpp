// The policy gradient of the error in a position's ownership.
#pragma once

#include <cstdint>

#include "examples.hpp"
#include "parameters.hpp"

namespace hoshi::train {

struct Loss {
  double error = 0;  ///< The mean over the points.
  double draws = 0;  ///< That a playout takes.
};

/// Plays 64 playouts. It adds the slope of their error to `gradient`, and that of their draws, each
/// of which costs as much as `draw_cost` of error at one point.
Loss add_gradient(const detail::TacticalWeights& weights, const Example& example, float draw_cost,
                  std::uint64_t seed, Gradient& gradient);

}  // namespace hoshi::train
