// The ko cases that every run plays, so that a rare kind of fault does not depend on the seed.
#pragma once

#include <vector>

#include "conform/capabilities.hpp"

namespace hoshi::detail::conform {

/// Short cases of every kind, each on the smallest board of the engine that has room for it, and a
/// ko on its largest.
std::vector<JudgedCase> fixed_cases(const Capabilities& capabilities);

}  // namespace hoshi::detail::conform
