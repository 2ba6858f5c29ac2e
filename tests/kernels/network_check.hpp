// Runs a small network on one target's kernels.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "network/forward_pass.hpp"
#include "reference/network.hpp"
#include "support/random_network.hpp"

namespace hoshi {

struct NetworkTotals {
  std::uint64_t signature = 0;  ///< Of every bit of the answer.
  int mismatches = 0;           ///< The numbers that are not close to the reference's.
};

inline NetworkTotals check_network(const kernels::NetworkTable& table, BoardSize size) {
  const auto weights = RandomNetwork::of({.version = 15, .channels = 17, .nested = true});
  const RandomInputs inputs(size, 1, 1);
  std::vector<float> logits(size.points() + 1);
  std::vector<float> ownership(size.points());
  std::vector<float> verdict(2);
  if (!forward_pass(detail::network::Model(weights), table, size, inputs.planes, inputs.globals,
                    {logits, verdict[0], verdict[1], ownership})) {
    return {.mismatches = 1};
  }

  NetworkTotals totals;
  const auto compare = [&](const std::vector<float>& found, const std::vector<double>& expected) {
    totals.signature = signature_of(found, totals.signature);
    for (std::size_t i = 0; i < found.size(); ++i) {
      if (std::abs(found[i] - expected[i]) > 1e-4) ++totals.mismatches;
    }
  };
  const auto plain = reference::run_network(weights, size, inputs.planes, inputs.globals);
  compare(logits, plain.logits);
  compare(ownership, plain.ownership);
  compare(verdict, {plain.value, plain.score});
  return totals;
}

}  // namespace hoshi
