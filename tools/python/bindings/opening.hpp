#pragma once

#include <fmt/format.h>

#include "keywords.hpp"
#include "records.hpp"

namespace hoshi::python {

/// The board, rules, komi and handicaps of a run of games, as PlayoutOptions names them.
template <class Options>
void read_opening(const Keywords& keywords, Options& options) {
  options.size = read_size(keywords);
  options.rules = read_rules(keywords);
  options.komi = read_komi(keywords);
  options.handicap = read_handicaps(keywords);
  options.placement = read_placement(keywords);
  if (!keywords.has("stones")) return;
  options.stones = read_points(keywords.get("stones"), options.size);
  for (const char* const name : {"handicap", "placement"}) {
    if (keywords.has(name)) {
      throw BadResult({fmt::format("stones sets the handicap: leave out {}", name)});
    }
  }
}

}  // namespace hoshi::python
