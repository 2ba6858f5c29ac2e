// What is asked of one position: its score, and the best move.
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <array>
#include <utility>

#include "arrays.hpp"
#include "core/text.hpp"
#include "hoshi/record_score.hpp"
#include "hoshi/search.hpp"
#include "interruptible.hpp"
#include "records.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

DeadStoneChoice read_dead(const Keywords& keywords, BoardSize size) {
  constexpr std::array<std::string_view, 3> sources{"auto", "marked", "none"};
  DeadStoneChoice choice{.seed = read_seed(keywords)};
  const nb::object dead = keywords.get("dead");
  if (dead.is_none()) return choice;
  if (nb::isinstance<nb::str>(dead)) {
    const std::string text = read_text(dead, "dead");
    if (text.find_first_of("0123456789") == std::string::npos) {
      choice.source = *detail::parse_name<DeadStones>("choice of dead stones", sources, text);
      return choice;
    }
  }
  choice.source = DeadStones::listed;
  choice.listed = read_points(dead, size);
  return choice;
}

Fields score_record(nb::handle game, const nb::kwargs& given) {
  const Keywords keywords(given);
  Record record = read_record(game);
  settle_terms(record, keywords);
  const DeadStoneChoice dead = read_dead(keywords, record.size);
  const RecordScore counted =
      *without_gil([&] { return score(record, score_options(record), dead); });

  const Score& count = counted.score;
  Fields fields;
  fields["result"] = result_text(counted);
  fields["score"] = count.margin;
  fields["winner"] = count.winner && !counted.is_void ? nb::cast(name(*count.winner)) : nb::none();
  fields["points"] = nb::make_tuple(count.points.black, count.points.white);
  fields["dead"] = to_python(counted.ending.dead, record.size);
  fields["ownership"] = to_grid(count.owned, record.size);
  fields["chips"] = count.chips;
  fields["warnings"] = to_tuple(counted.warnings, to_str);
  return fields;
}

Fields search_record(nb::handle game, const nb::kwargs& given) {
  const Keywords keywords(given);
  Record record = read_record(game);
  const Rules rules = settle_terms(record, keywords);
  const BoardSize size = record.size;
  SearchOptions options{.komi = record.komi, .handicap = record.handicap};
  options.playouts = static_cast<int>(
      keywords.number("playouts", 1, SearchOptions::max_playouts).value_or(options.playouts));
  options.seed = read_seed(keywords);
  options.policy = keywords.read("policy", parse_playout_policy).value_or(options.policy);
  options.ownership = true;

  SearchResult result = *interruptibly([&](const StopFlag& stop) {
    options.on_progress = [&](int) { return !stop; };
    return search(*replay(record, rules), options);
  });
  Fields fields;
  fields["move"] = to_python(result.move.point, size);
  fields["action"] = result.move.point ? size.index(*result.move.point) : size.points();
  fields["win_rate"] = result.win_rate;
  fields["visits"] = to_array(std::move(result.visits), shape(size.points() + 1));
  fields["ownership"] = to_array(std::move(result.ownership), shape(size.rows(), size.columns()));
  return fields;
}

}  // namespace

void bind_analysis(nb::module_& module) {
  module.def("score", score_record);
  module.def("search", search_record);
}

}  // namespace hoshi::python
