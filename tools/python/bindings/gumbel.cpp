// Bindings of gumbel_search().
#include "hoshi/gumbel.hpp"

#include <algorithm>
#include <vector>

#include "evaluator.hpp"
#include "records.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

GumbelOptions read_gumbel_options(const Keywords& keywords) {
  GumbelOptions options;
  options.layout = read(keywords, "layout", parse_layout).value_or(options.layout);
  options.simulations = read_int(keywords, "simulations", 1, GumbelOptions::max_simulations)
                            .value_or(options.simulations);
  options.considered = read_int(keywords, "considered", 1).value_or(options.considered);
  options.noise = read_real(keywords, "noise").value_or(options.noise);
  options.seed = read_seed(keywords);
  options.threads = read_threads(keywords);
  return options;
}

Fields choice_fields(const std::vector<GumbelChoice>& choices, BoardSize size) {
  const std::size_t actions = choices.empty() ? 0 : size.points() + 1;
  auto policy = new_array<float>(shape(choices.size(), actions));
  auto visits = new_array<int>(shape(choices.size(), actions));
  auto values = new_array<float>(shape(choices.size()));
  for (std::size_t i = 0; i < choices.size(); ++i) {
    std::copy_n(choices[i].policy.data(), actions, policy.data() + i * actions);
    std::copy_n(choices[i].visits.data(), actions, visits.data() + i * actions);
    values.data()[i] = choices[i].value;
  }
  Fields fields;
  fields["moves"] = to_tuple(
      choices, [&](const GumbelChoice& choice) { return to_python(choice.move.point, size); });
  fields["policy"] = policy;
  fields["visits"] = visits;
  fields["value"] = values;
  return fields;
}

/// `numbered` holds a pair of a record and its number for each game.
Fields search_games(const nb::list& numbered, nb::handle callable, const nb::kwargs& given) {
  const GumbelOptions options = read_gumbel_options(Keywords(given));
  const Keywords none{nb::dict()};
  std::vector<Game> games;
  std::vector<GumbelRoot> roots;
  games.reserve(numbered.size());  // The roots point into it.
  for (const nb::handle pair : numbered) {
    Record record = read_record(pair[0]);
    games.push_back(*replay(record, apply_overrides(record, none)));
    roots.push_back(
        {&games.back(), nb::cast<std::uint64_t>(pair[1]), record.komi, record.handicap});
  }
  const BoardSize size = games.empty() ? BoardSize() : games.front().board().size();
  const Evaluator evaluator = to_evaluator(callable, options.layout, size);
  std::vector<GumbelChoice> choices;
  {
    const nb::gil_scoped_release release;
    choices = *gumbel_search(roots, evaluator, options);
  }
  return choice_fields(choices, size);
}

}  // namespace

void bind_gumbel(nb::module_& module) { module.def("gumbel_search", search_games); }

}  // namespace hoshi::python
