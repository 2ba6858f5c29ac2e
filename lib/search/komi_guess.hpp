// The komi that makes a position even, without playing it out in earnest.
#pragma once

#include "hoshi/network.hpp"
#include "hoshi/policy.hpp"
#include "hoshi/record.hpp"

namespace hoshi::detail::search {

// Each takes a legal record with rules, and returns a komi that ends in a half.

/// By the lead that the network sees.
Komi guess_even_komi(const Record& start, const Network& network);
/// By the median lead of playouts.
Komi guess_even_komi(const Record& start, PlayoutPolicy policy);

}  // namespace hoshi::detail::search
