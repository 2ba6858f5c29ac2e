// The plain version of a network: every sum as it is defined, in doubles. The kernels agree with it
// to within their rounding.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/network_weights.hpp"
#include "hoshi/point.hpp"

namespace hoshi::reference {

using detail::NetworkWeights;

/// From the mover's side.
struct NetworkAnswer {
  std::vector<double> logits;
  double value = 0;
  double score = 0;
  std::vector<double> ownership;
};

/// Evaluates one position, given as KataGo's version 7 inputs.
NetworkAnswer run_network(const NetworkWeights& network, BoardSize size,
                          std::span<const std::uint8_t> planes, std::span<const float> globals);

}  // namespace hoshi::reference
