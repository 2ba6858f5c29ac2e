// The ko cases that every run plays, so that a rare kind of fault does not depend on the seed.
#pragma once

#include <vector>

#include "conform/capabilities.hpp"

namespace hoshi::detail::conform {

/// Short cases of every kind, each on the smallest board of the engine that has room for it.
std::vector<JudgedCase> short_fixed_cases(const Capabilities& capabilities);

/// A ko and cycles of every length, on its largest board.
std::vector<JudgedCase> large_fixed_cases(const Capabilities& capabilities);

}  // namespace hoshi::detail::conform
