// The gradients of the two losses, from the policy exactly as the kernel plays it.
#pragma once

#include <cstdint>
#include <vector>

#include "examples.hpp"
#include "parameters.hpp"

namespace hoshi::train {

/// Adds the gradient of the cross-entropy with KataGo's moves, and returns the cross-entropy.
double add_imitation_gradient(const Parameters& parameters, const Example& example,
                              std::vector<float>& gradient);

/// Simulation balancing (Silver and Tesauro, 2009), on the ownership of every point. Adds the
/// policy gradient of the difference between KataGo's ownership and the mean of some playouts, and
/// returns the mean absolute difference.
double add_balancing_gradient(const Parameters& parameters, const Example& example, int playouts,
                              std::uint64_t seed, std::vector<float>& gradient);

}  // namespace hoshi::train
