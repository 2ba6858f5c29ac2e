// The parts of hoshi_bench. CONTRIBUTING.md says how to run them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "harness/cases/catalog.hpp"

namespace hoshi::bench {

/// The back ends that this CPU can run, but for the reference.
std::vector<Backend> kernel_backends();

/// Does some work and returns how many items that makes a second. It throws BadResult if it cannot.
using Contender = std::function<double()>;

/// Timings drift, so this runs two contenders back to back and reports their ratio. Read the median
/// over the repetitions.
void register_pair(const std::string& name, const Contender& first, const Contender& second);

/// Adds the queue fill and the public count_area() beside the area kernels.
void add_area_cases(Catalog& catalog);

void register_cases(const Catalog& catalog);
void register_area_pairs(const Catalog& catalog);
void register_playout_pairs(BoardSize size);
/// Sizes without a tuned kernel against the nearest that has one, in moves a second.
void register_untuned_pairs();

}  // namespace hoshi::bench
