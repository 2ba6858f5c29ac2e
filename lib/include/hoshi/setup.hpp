// How the games of a run begin.
#pragma once

#include <optional>

#include "hoshi/handicap.hpp"
#include "hoshi/komi.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/rules.hpp"

/// The fields of Setup, with which the options of playouts, batches, the environment, self-play and
/// matches declare them too. A base class would not do: `{.size = size}` cannot name its members.
#define HOSHI_SETUP_FIELDS                                                                    \
  BoardSize size;                                                                             \
  Rules rules;                                                                                \
  std::optional<Komi> komi;             /* Empty for the rule set's komi at each handicap. */ \
  HandicapRange handicap;               /* The games take these in turn. */                   \
  Placement placement = Placement::gtp; /* Where the handicap stones go. */                   \
  PointSet stones                       /* Named stones, in place of the last two fields. */

namespace hoshi {

/// The board, the rules, the komi and the handicaps.
struct Setup {
  HOSHI_SETUP_FIELDS;

  /// Copies these fields out of the options of any run.
  template <class Options>
  static Setup of(const Options& options) {
    return {options.size,     options.rules,     options.komi,
            options.handicap, options.placement, options.stones};
  }
};

}  // namespace hoshi
