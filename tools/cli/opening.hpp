#pragma once

#include <fmt/format.h>

#include "hoshi/playout.hpp"
#include "options.hpp"

namespace hoshi::cli {

namespace option {
inline const Option handicaps{"--handicap", "N",
                              "0, 1 (no komi), 2 or more stones, or a range such as 2-9 [0]"};
}  // namespace option

/// The board, rules, komi and handicaps of a run of games, as PlayoutOptions names them.
template <class Options>
void read_opening(const Arguments& arguments, Options& options) {
  options.size = read_size(arguments);
  options.rules = read_rules(arguments);
  options.komi = read(arguments, "--komi", parse_komi);
  options.handicap = read(arguments, "--handicap", parse_handicaps).value_or(options.handicap);
  options.placement = read(arguments, "--placement", parse_placement).value_or(options.placement);
  options.stones = read_named_stones(arguments, options.size).value_or(PointSet());

  const int count = options.stones.size();
  if (count > 0 && arguments.has("--handicap") &&
      (options.handicap.first != count || options.handicap.last != count)) {
    throw BadResult(
        {fmt::format("--stones names {0} points: use --handicap {0}, or leave it out", count)});
  }
}

}  // namespace hoshi::cli
