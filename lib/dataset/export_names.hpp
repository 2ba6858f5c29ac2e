// The names that the command line and Python share for the options and results of an export.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/text.hpp"
#include "hoshi/dataset.hpp"

namespace hoshi::detail::dataset {

inline constexpr std::array<std::pair<const char*, std::uint64_t Skipped::*>, 6> skip_reasons{{
    {"unreadable", &Skipped::unreadable},
    {"illegal", &Skipped::illegal},
    {"other_size", &Skipped::other_size},
    {"no_moves", &Skipped::no_moves},
    {"too_long", &Skipped::too_long},
    {"no_winner", &Skipped::no_winner},
}};

/// For ExportOptions::estimate_dead: "marked" or "auto".
inline Result<bool> parse_estimate_dead(std::string_view text) {
  constexpr std::array<std::string_view, 2> names{"marked", "auto"};
  return parse_name<bool>("source of dead stones", names, text);
}

}  // namespace hoshi::detail::dataset
