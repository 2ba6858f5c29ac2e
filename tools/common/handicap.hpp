// The options and the report of `handicap`, for both front ends.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "common/options.hpp"
#include "hoshi/advice.hpp"
#include "hoshi/record.hpp"

namespace hoshi::common {

/// The game that two players should set up.
struct HandicapGame {
  ByColor<Rank> ranks;
  Novices novices;
  Advice advice;
  Record record;

  int stones() const { return advice.handicap >= 2 ? advice.handicap : 0; }
  bool black_places_them() const { return stones() > 0 && record.setup.black.empty(); }
  int compensation() const {
    return compensation_points(record.rules->compensation, record.handicap);
  }

  /// The least whole number that wins for Black: under area counting the points that Black owns,
  /// and otherwise Black's lead before komi.
  int points_to_win() const;
  std::vector<std::string> point_names() const;
  std::vector<std::string> notes() const;
};

/// The ranks may come in either order.
HandicapGame read_handicap_game(const OptionSource& source, Rank first, Rank second);

nlohmann::ordered_json report_fields(const HandicapGame& game);

}  // namespace hoshi::common
