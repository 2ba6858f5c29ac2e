#include "search/evaluation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "batch/katago_inputs.hpp"
#include "batch/kernel_layout.hpp"
#include "board/kernel_bridge.hpp"
#include "os/threads.hpp"

namespace hoshi::detail::search {
namespace {

Leaves padded_slice(const Leaves& leaves, std::size_t first, std::size_t count) {
  const auto slice = [&]<class T>(const std::vector<T>& all) {
    const std::size_t width = all.size() / leaves.count;
    std::vector<T> rows(count * width);
    for (std::size_t row = 0; row < count; ++row) {
      std::copy_n(all.data() + std::min(first + row, leaves.count - 1) * width, width,
                  rows.data() + row * width);
    }
    return rows;
  };
  return {count,
          leaves.size,
          slice(leaves.planes),
          slice(leaves.global_features),
          slice(leaves.legal),
          slice(leaves.komi),
          slice(leaves.handicap)};
}

Result<Predictions> call(const Evaluator& evaluator, Leaves leaves) {
  const std::size_t count = leaves.count;
  const std::size_t points = leaves.size.points();
  Predictions answer = evaluator.function()(std::move(leaves));
  if (answer.logits.size() != count * (points + 1) || answer.values.size() != count) {
    return Error{fmt::format(
        "the evaluator gave {} logits and {} values for {} positions: give {} logits and one "
        "value for each",
        answer.logits.size(), answer.values.size(), count, points + 1)};
  }
  if (!answer.scores.empty() && answer.scores.size() != count) {
    return Error{
        fmt::format("the evaluator gave {} scores for {} positions: give one for each, or none",
                    answer.scores.size(), count)};
  }
  answer.ownership.clear();
  return answer;
}

}  // namespace

void for_each_tree(int threads, std::size_t count, const std::function<void(std::size_t)>& job) {
  constexpr std::size_t min_trees_per_thread = 32;
  os::run_jobs(static_cast<int>(std::clamp<std::size_t>(count / min_trees_per_thread, 1, threads)),
               count, job);
}

Leaves encode_leaves(std::span<GumbelTree* const> trees, Layout layout, int threads) {
  Leaves leaves{.size = trees.front()->root().terms.size};
  std::vector<std::size_t> first_rows;
  std::vector<const kernels::TreePosition*> positions;
  for (const GumbelTree* tree : trees) {
    first_rows.push_back(positions.size());
    for (std::size_t i = 0; i < tree->leaf_count(); ++i) {
      const bool is_white = positions.emplace_back(&tree->leaf(i))->entry.to_move == kernels::white;
      const int komi = tree->root().terms.komi.half_points();
      leaves.komi.push_back(static_cast<float>(is_white ? komi : -komi) / 2);
      leaves.handicap.push_back(static_cast<std::int16_t>(tree->root().terms.handicap));
    }
  }
  const bool is_katago = layout == Layout::katago;
  const auto [first, second, third] = shape(layout, leaves.size);
  const std::size_t elements = std::size_t{1} * first * second * third;
  const std::size_t actions = leaves.size.points() + 1;
  leaves.count = positions.size();
  leaves.planes.resize(leaves.count * elements);
  leaves.global_features.resize(is_katago ? leaves.count * global_feature_count : 0);
  leaves.legal.resize(leaves.count * actions);

  // The kernels write masks and planes without reading the rules. KataGo's actions are hoshi's.
  const Layout on_kernels = is_katago ? Layout::hoshi : layout;
  const kernels::StepSettings settings = batch::step_settings(leaves.size, {}, on_kernels);
  kernels::ObservationFormat format = batch::observation_format(on_kernels);
  if (format.packing == kernels::Packing::planes_of_floats)
    format.packing = kernels::Packing::planes_of_bytes;
  const kernels::StepTable& table = *board::best_kernels().stepping;
  for_each_tree(threads, trees.size(), [&](std::size_t index) {
    GumbelTree& tree = *trees[index];
    std::size_t row = first_rows[index];
    table.mask_positions(settings, &positions[row], tree.leaf_count(),
                         &leaves.legal[row * actions]);
    if (!is_katago) {
      return table.observe_positions(settings, &positions[row], tree.leaf_count(), format,
                                     &leaves.planes[row * elements]);
    }
    for (std::size_t leaf = 0; leaf < tree.leaf_count(); ++leaf, ++row) {
      const batch::KatagoInputs inputs = tree.katago_inputs(leaf);
      write_planes(inputs, leaves.size, std::span(leaves.planes).subspan(row * elements, elements));
      std::ranges::copy(inputs.globals, &leaves.global_features[row * global_feature_count]);
    }
  });
  return leaves;
}

Result<Predictions> predict(const Evaluator& evaluator, Leaves leaves, const GumbelOptions& options,
                            bool ownership_wanted) {
  if (const Network* const network = evaluator.network()) {
    Result<NetworkOutputs> answer = network->run(
        {leaves.count, leaves.size, leaves.planes, leaves.global_features, ownership_wanted},
        options.threads);
    if (!answer) return answer.error();
    return Predictions{std::move(answer->logits), std::move(answer->values),
                       std::move(answer->scores), std::move(answer->ownership)};
  }
  if (options.batch_size == 0) return call(evaluator, std::move(leaves));

  const std::size_t rows = options.batch_size;
  Predictions all;
  for (std::size_t first = 0; first < leaves.count; first += rows) {
    const Result<Predictions> part = call(evaluator, padded_slice(leaves, first, rows));
    if (!part) return part.error();
    for (const auto field : {&Predictions::logits, &Predictions::values, &Predictions::scores}) {
      const std::vector<float>& given = (*part).*field;
      const std::size_t real = given.size() / rows * std::min(rows, leaves.count - first);
      (all.*field).insert((all.*field).end(), given.data(), given.data() + real);
    }
  }
  if (all.scores.size() != leaves.count) all.scores.clear();
  return all;
}

}  // namespace hoshi::detail::search
