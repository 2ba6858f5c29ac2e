// Perft and ko cases: what tests of other Go programs are made from.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include "hoshi/ko_cases.hpp"
#include "hoshi/perft.hpp"
#include "interruptible.hpp"
#include "records.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;
using namespace nb::literals;

PerftOptions read_perft_options(const Keywords& keywords) {
  return {read_backend(keywords) == Backend::reference, read_threads(keywords)};
}

/// Counts the lines of a depth, or without a depth the complete games.
nb::tuple count_tree(nb::handle start, bool with_passes, const nb::kwargs& given) {
  const Keywords keywords(given);
  const Record record = read_record(start);
  const Game game = *replay(record, record.rules.value_or(Rules()));
  const auto depth = read_number(keywords, "depth", 0, max_perft_depth);
  const PerftCount count =
      interruptibly(read_perft_options(keywords), [&](const PerftOptions& options) {
        return depth ? perft(game, static_cast<int>(*depth), with_passes, options)
                     : count_games(game, options);
      });
  nb::dict divide;
  for (const auto& [move, nodes] : count.branches)
    divide[to_python(move.point, record.size)] = nodes;
  return nb::make_tuple(count.nodes, divide);
}

std::uint64_t count_legal_positions(const nb::kwargs& given) {
  const Keywords keywords(given);
  const BoardSize size = read_size(keywords);
  const auto count = [&](const PerftOptions& options) { return count_positions(size, options); };
  return interruptibly(read_perft_options(keywords), count).nodes;
}

nb::list find_ko_cases(const nb::kwargs& given) {
  const Keywords keywords(given);
  const Rules rules = read_rules(keywords);
  const KoCases generated = interruptibly(read_ko_case_options(keywords), generate_ko_cases);
  nb::list found;
  for (const KoCase& one : generated.cases) {
    const std::optional<Verdict> verdict = one.verdict(rules);
    if (!verdict) continue;
    const Record record{
        .size = one.size, .rules = rules, .moves = one.moves, .comment = one.description};
    found.append(
        nb::make_tuple(to_python(record), name(one.kind), one.cycle_length, name(*verdict)));
  }
  return found;
}

}  // namespace

void bind_perft(nb::module_& module) {
  module.def("perft", count_tree, "start"_a.none(), "passes"_a, "keywords"_a);
  module.def("count_positions", count_legal_positions);
  module.def("ko_cases", find_ko_cases);
}

}  // namespace hoshi::python
