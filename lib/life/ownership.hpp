// Who is expected to own each point.
#pragma once

#include <vector>

#include "hoshi/color.hpp"

namespace hoshi::detail::life {

/// For each point, by BoardSize::index(), from 1 for Black's to -1 for White's.
using OwnershipMap = std::vector<float>;

constexpr int sign(Color owner) { return owner == Color::black ? 1 : -1; }

}  // namespace hoshi::detail::life
