// Bindings of rollout().
#include "hoshi/rollout.hpp"

#include <nanobind/stl/optional.h>

#include <utility>

#include "batch.hpp"
#include "interruptible.hpp"
#include "keywords.hpp"
#include "values.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

/// A thread that can be interrupted costs more than a few playouts do.
RolloutResult run_rollout(const GameBatch& batch, const RolloutOptions& options) {
  constexpr double most_points_without_interrupts = 2e6;
  const double points =
      static_cast<double>(batch.size()) * options.playouts * batch.board_size().points();
  const auto play = [&](const RolloutOptions& given) { return rollout(batch, given); };
  if (points < most_points_without_interrupts && options.backend != Backend::reference)
    return *without_gil([&] { return play(options); });
  return interruptibly(options, play);
}

Fields rollout_fields(const GameBatch& batch, const std::optional<Input<std::uint64_t>>& seeds,
                      const nb::kwargs& given) {
  const Keywords keywords(given);
  RolloutOptions options{.seed = read_seed(keywords),
                         .ownership = keywords.flag("ownership"),
                         .scores = keywords.flag("scores"),
                         .moves = keywords.flag("moves"),
                         .max_moves = read_int(keywords, "max_moves"),
                         .threads = read_threads(keywords),
                         .backend = read_backend(keywords)};
  options.playouts =
      read_int(keywords, "playouts", 1, RolloutOptions::max_playouts).value_or(options.playouts);
  options.policy = read(keywords, "policy", parse_playout_policy).value_or(options.policy);
  if (keywords.has("weights"))
    options.weights = nb::cast<PolicyWeights>(keywords.get("weights").attr("_native"));
  if (seeds) options.seeds = elements<const std::uint64_t>(*seeds);

  RolloutResult result = run_rollout(batch, options);
  const std::size_t count = batch.size();
  const BoardSize size = batch.board_size();
  Fields fields;
  fields["black_win_rate"] = to_array(std::move(result.black_win_rate), shape(count));
  fields["score"] = to_array(std::move(result.score), shape(count));
  if (options.ownership) {
    fields["ownership"] =
        to_array(std::move(result.ownership), shape(count, size.rows(), size.columns()));
  }
  if (options.scores)
    fields["scores"] = to_array(std::move(result.scores), shape(count, options.playouts));
  if (options.moves) {
    fields["moves"] =
        to_array(std::move(result.moves), shape(count, options.playouts, result.longest_playout));
  }
  return fields;
}

}  // namespace

void bind_rollout(nb::module_& module) {
  module.def("rollout", rollout_fields, nb::arg("batch"), nb::arg("seeds").none(),
             nb::arg("keywords"));
}

}  // namespace hoshi::python
