// Bindings of check(), score(), search() and handicap().
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "arrays.hpp"
#include "common/check.hpp"
#include "common/handicap.hpp"
#include "common/score.hpp"
#include "hoshi/record_score.hpp"
#include "hoshi/search.hpp"
#include "interruptible.hpp"
#include "records.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

Fields check_record(nb::handle game, const nb::kwargs& given) {
  const Keywords keywords(given);
  Record record = read_record(game);
  const Rules rules = apply_overrides(record, keywords);
  const bool explain = keywords.flag("explain");
  return to_fields(without_gil(
      [&] { return common::check_fields(record, rules, *check(record, rules), explain); }));
}

Fields advise(nb::handle first, nb::handle second, const nb::kwargs& given) {
  const auto rank = [](nb::handle text) { return *parse_rank(read_text(text, "a rank")); };
  const auto game = common::read_handicap_game(Keywords(given), rank(first), rank(second));
  Fields fields = to_fields(report_fields(game));
  fields["record"] = to_python(game.record);
  return fields;
}

Fields score_record(nb::handle game, const nb::kwargs& given) {
  const Keywords keywords(given);
  Record record = read_record(game);
  std::vector<std::string> warnings = read_overrides(keywords).warnings_for(record, true);
  apply_overrides(record, keywords);
  DeadStoneChoice dead = common::read_dead_stones(keywords, record.size);
  dead.network = common::read_network(keywords);
  const Finish finish = common::read_finish(keywords);
  const RecordScore counted =
      *without_gil([&] { return score(record, score_options(record), dead, finish); });

  const Score& count = counted.score;
  Fields fields;
  fields["result"] = result_text(counted);
  fields["score"] = count.margin;
  fields["winner"] = count.winner && !counted.is_void ? nb::cast(name(*count.winner)) : nb::none();
  fields["points"] = nb::make_tuple(count.points.black, count.points.white);
  fields["dead"] = to_python(counted.ending.dead, record.size);
  fields["ownership"] = to_grid(count.owned, record.size);
  fields["finishing_moves"] = to_tuple(counted.finishing_moves, [&](const Move& move) {
    return nb::make_tuple(name(move.color), to_python(move.point, record.size));
  });
  fields["board"] = to_grid(counted.ending.stones, record.size);
  fields["chips"] = count.chips;
  warnings.insert(warnings.begin(), counted.warnings.begin(), counted.warnings.end());
  fields["warnings"] = to_tuple(warnings, to_str);
  return fields;
}

Fields search_record(nb::handle game, const nb::kwargs& given) {
  const Keywords keywords(given);
  Record record = read_record(game);
  const Rules rules = apply_overrides(record, keywords);
  const BoardSize size = record.size;
  SearchOptions options{.komi = record.komi, .handicap = record.handicap};
  options.playouts =
      read_int(keywords, "playouts", 1, SearchOptions::max_playouts).value_or(options.playouts);
  options.seed = read_seed(keywords);
  options.network = common::read_network(keywords);
  options.ownership = true;

  const Game position = *replay(record, rules);
  SearchResult result =
      interruptibly(options, [&](const auto& stoppable) { return search(position, stoppable); });
  Fields fields;
  fields["move"] = to_python(result.move.point, size);
  fields["action"] = result.move.point ? size.index(*result.move.point) : size.points();
  fields["board"] = to_grid(position.board().stones(), size);
  fields["win_rate"] = result.win_rate;
  fields["visits"] = to_array(std::move(result.visits), shape(size.points() + 1));
  fields["ownership"] = to_array(std::move(result.ownership), shape(size.rows(), size.columns()));
  return fields;
}

}  // namespace

void bind_analysis(nb::module_& module) {
  module.def("check", check_record);
  module.def("handicap", advise);
  module.def("score", score_record);
  module.def("search", search_record);
}

}  // namespace hoshi::python
