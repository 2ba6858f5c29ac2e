// Bindings of gumbel_search().
#include "hoshi/gumbel.hpp"

#include <algorithm>
#include <vector>

#include "batch.hpp"
#include "evaluator.hpp"
#include "interruptible.hpp"
#include "records.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

Fields choice_fields(const std::vector<GumbelChoice>& choices, BoardSize size, Layout layout) {
  const std::size_t actions = choices.empty() ? 0 : size.points() + 1;
  auto policy = new_array<float>(shape(choices.size(), actions));
  auto visits = new_array<int>(shape(choices.size(), actions));
  auto values = new_array<float>(shape(choices.size()));
  auto chosen = new_array<std::int64_t>(shape(choices.size()));
  for (std::size_t i = 0; i < choices.size(); ++i) {
    std::copy_n(choices[i].policy.data(), actions, policy.data() + i * actions);
    std::copy_n(choices[i].visits.data(), actions, visits.data() + i * actions);
    chosen.data()[i] = action_of(layout, size, choices[i].move.point);
    values.data()[i] = choices[i].value;
  }
  Fields fields;
  fields["moves"] = to_tuple(
      choices, [&](const GumbelChoice& choice) { return to_python(choice.move.point, size); });
  fields["actions"] = chosen;
  fields["policy"] = policy;
  fields["visits"] = visits;
  fields["value"] = values;
  return fields;
}

/// Runs `search`, which reads `options`, so that Ctrl-C stops it.
template <class Search>
std::vector<GumbelChoice> search_interruptibly(GumbelOptions& options, Search search) {
  std::vector<GumbelChoice> choices;
  run_games_interruptibly(true, [&](const ProgressCallback& on_progress) {
    options.on_progress = on_progress;
    choices = *search();
  });
  return choices;
}

Fields search_records(const nb::list& records, const Input<std::uint64_t>& numbers,
                      nb::handle callable, const nb::kwargs& given) {
  std::vector<GameWithKomi> games;
  std::vector<GumbelRoot> roots;
  games.reserve(records.size());  // The roots point into it.
  for (const nb::handle each : records) {
    const auto& [game, komi, handicap] = games.emplace_back(read_game(each));
    roots.push_back({&game, numbers(roots.size()), komi, handicap});
  }
  GumbelOptions options = read_gumbel_options(Keywords(given));
  const BoardSize size = games.empty() ? BoardSize() : games.front().game.board().size();
  const Evaluator evaluator = to_evaluator(callable, options.layout);
  const auto choices =
      search_interruptibly(options, [&] { return gumbel_search(roots, evaluator, options); });
  return choice_fields(choices, size, options.layout);
}

Fields search_batch(const GameBatch& batch, const Input<std::uint64_t>& numbers,
                    nb::handle callable, const nb::kwargs& given) {
  GumbelOptions options = read_gumbel_options(Keywords(given));
  const Evaluator evaluator = to_evaluator(callable, options.layout);
  const auto choices = search_interruptibly(options, [&] {
    return gumbel_search(batch, evaluator, options, elements<const std::uint64_t>(numbers));
  });
  return choice_fields(choices, batch.board_size(), options.layout);
}

}  // namespace

void bind_gumbel(nb::module_& module) {
  module.def("gumbel_search", search_records);
  module.def("gumbel_search", search_batch);
}

}  // namespace hoshi::python
