#include "common/handicap.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "hoshi/outcome.hpp"

namespace hoshi::common {
namespace {

PointSet read_advised_stones(const OptionSource& source, int handicap) {
  const Placement placement = read_placement(source);
  if (const auto named = read_named_stones(source, BoardSize())) {
    if (handicap >= 2 && named->size() == handicap) return *named;
    throw BadResult({handicap < 2
                         ? "these ranks play without stones: leave out " + source.spelling("stones")
                         : fmt::format("the handicap is {0} stones: name {0} points in {1}",
                                       handicap, source.spelling("stones"))});
  }
  return placement == Placement::free ? PointSet() : *handicap_stones({}, handicap, placement);
}

}  // namespace

HandicapGame read_handicap_game(const OptionSource& source, Rank first, Rank second) {
  const ByColor<Rank> ranks{std::min(first, second), std::max(first, second)};
  const Novices novices = source.flag("novice") ? Novices::three_stones : Novices::by_table;
  const Advice advice = advise_handicap(ranks.black, ranks.white, novices);
  Record record;
  record.rules = read_rules(source);
  record.handicap = advice.handicap;
  record.komi =
      read(source, "komi", parse_komi).value_or(default_komi(record.rules->set, advice.handicap));
  record.setup.black = read_advised_stones(source, advice.handicap);
  record.to_move = record.setup.black.empty() ? Color::black : Color::white;
  record.ranks = {to_string(ranks.black), to_string(ranks.white)};
  return {ranks, novices, advice, std::move(record)};
}

std::vector<std::string> HandicapGame::notes() const {
  const auto& [black, white] = ranks;
  std::vector<std::string> notes;
  if (advice.pairing == Pairing::too_wide) {
    notes.emplace_back(
        "Avoid this pairing. If it must be played, Black takes nine stones, and the organiser may "
        "give Black extra komi.");
  }
  if (advice.extrapolated) notes.emplace_back("The tables omit this pair: it is extrapolated.");
  if (black.is_dan()) {
    notes.emplace_back("Dan players normally play each other even.");
  } else if (white.is_dan()) {
    notes.emplace_back("This applies when the kyu player is competing for promotion.");
  }
  const Advice by_table = advise_handicap(black, white, Novices::by_table);
  if (by_table != advise_handicap(black, white, Novices::three_stones)) {
    notes.emplace_back(
        novices == Novices::by_table
            ? "For 25k to 21k the table is optional: the novice option gives three stones."
            : "These are the flat three stones for 25k to 21k, not the table's.");
  }
  return notes;
}

std::vector<std::string> HandicapGame::point_names() const {
  std::vector<std::string> names;
  for (const Point point : record.setup.black) names.push_back(to_string(point, record.size));
  return names;
}

int HandicapGame::points_to_win() const {
  const Rules& rules = *record.rules;
  const double lead = record.komi->points() + compensation();
  const double tie = rules.counting == Counting::area ? (record.size.points() + lead) / 2 : lead;
  const int points = static_cast<int>(std::floor(tie));
  return outcome_of(rules, record.handicap, points - tie).winner == Color::black ? points
                                                                                 : points + 1;
}

nlohmann::ordered_json report_fields(const HandicapGame& game) {
  const Record& record = game.record;
  return {{"kind", name(game.advice.pairing)},
          {"stones", game.stones()},
          {"komi", record.komi->points()},
          {"black", record.ranks.black},
          {"white", record.ranks.white},
          {"points", game.point_names()},
          {"rules", name(record.rules->set)},
          {"compensation", game.compensation()},
          {"black_needs", game.points_to_win()},
          {"extrapolated", game.advice.extrapolated},
          {"notes", game.notes()}};
}

}  // namespace hoshi::common
