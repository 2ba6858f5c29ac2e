// Runs many Gumbel searches in lockstep, so that their leaves are evaluated in one batch.
#include "hoshi/gumbel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "batch/planes.hpp"
#include "board/game_setup.hpp"
#include "os/threads.hpp"
#include "search/gumbel_batch_size.hpp"
#include "search/gumbel_tree.hpp"

namespace hoshi {
namespace {

using detail::search::GumbelTree;

Result<void> check(const GumbelOptions& options) {
  if (options.simulations < 1 || options.simulations > GumbelOptions::max_simulations) {
    return Error{fmt::format("invalid number of simulations {}: use 1 to {}", options.simulations,
                             GumbelOptions::max_simulations)};
  }
  if (options.considered < 1) {
    return Error{
        fmt::format("invalid number of considered moves {}: use 1 or more", options.considered)};
  }
  if (!(options.noise >= 0 && options.noise <= 1000)) {
    return Error{fmt::format("invalid noise {}: use 0 to 1000", options.noise)};
  }
  if (options.batch_size < 0 || options.batch_size > GumbelOptions::max_batch_size) {
    return Error{fmt::format("invalid `batch_size` {}: use 1 to {}", options.batch_size,
                             GumbelOptions::max_batch_size)};
  }
  if (options.leaves_per_game.value_or(1) < 1) {
    return Error{
        fmt::format("invalid `leaves_per_game` {}: use 1 or more", *options.leaves_per_game)};
  }
  return {};
}

Result<void> check(std::span<const GumbelRoot> roots) {
  for (std::size_t i = 0; i < roots.size(); ++i) {
    const Game* const game = roots[i].game;
    if (game == nullptr) return Error{fmt::format("root {} has no game: point it to one", i)};
    if (game->is_over()) {
      return Error{fmt::format("game {} of the search is over: leave it out", i)};
    }
    const BoardSize size = game->board().size();
    if (const BoardSize first = roots.front().game->board().size(); size != first) {
      return Error{fmt::format("game {} of the search is {} and game 0 is {}: search them apart", i,
                               to_string(size), to_string(first))};
    }
    if (roots[i].handicap < 0 || roots[i].handicap > size.points()) {
      return Error{fmt::format("invalid handicap {} in game {} of the search: use 0 to {}",
                               roots[i].handicap, i, size.points())};
    }
  }
  return {};
}

template <class Values>
auto row_of(Values& values, std::size_t width, std::size_t row) {
  return std::span(values).subspan(row * width, width);
}

/// The trees that are not finished. A batch has the leaves of each in turn.
class SearchBatch {
 public:
  SearchBatch(std::span<GumbelTree> trees, const GumbelOptions& options, int threads)
      : layout_(options.layout),
        threads_(threads),
        leaves_per_game_(
            options.leaves_per_game.value_or(trees.size() == 1 ? options.considered : 1)),
        actions_(trees.front().root().game->board().size().points() + 1),
        elements_(
            detail::batch::element_count(layout_, trees.front().root().game->board().size())) {
    for (GumbelTree& tree : trees) trees_.push_back(&tree);
  }

  bool empty() const { return trees_.empty(); }

  Leaves leaves_to_evaluate() {
    first_rows_.assign(1, 0);
    for (const GumbelTree* tree : trees_)
      first_rows_.push_back(first_rows_.back() + tree->leaves().size());
    const std::size_t count = first_rows_.back();
    Leaves leaves{.count = count,
                  .planes = std::vector<std::uint8_t>(count * elements_),
                  .komi = std::vector<float>(count),
                  .handicap = std::vector<std::int16_t>(count)};
    legal_.resize(count * actions_);
    for_each_tree([&](std::size_t index) {
      std::size_t row = first_rows_[index];
      for (const GumbelTree::Leaf& leaf : trees_[index]->leaves()) {
        write_row(trees_[index]->root(), leaf.game, row++, leaves);
      }
    });
    leaves.legal = legal_;  // The evaluator may change its copy.
    return leaves;
  }

  /// Gives each tree its predictions and takes it to its next leaves.
  Result<void> expand(const Predictions& predictions) {
    if (auto checked = check(predictions); !checked) return checked;
    for_each_tree([&](std::size_t index) {
      GumbelTree& tree = *trees_[index];
      std::size_t row = first_rows_[index];
      for (const GumbelTree::Leaf& leaf : tree.leaves()) {
        tree.expand(leaf, row_of(legal_, actions_, row), row_of(predictions.logits, actions_, row),
                    predictions.values[row]);
        ++row;
      }
      if (!tree.advance(leaves_per_game_)) trees_[index] = nullptr;
    });
    std::erase(trees_, nullptr);
    return {};
  }

 private:
  void for_each_tree(const std::function<void(std::size_t)>& job) const {
    constexpr std::size_t min_trees_per_thread = 32;
    const auto threads = std::clamp<std::size_t>(trees_.size() / min_trees_per_thread, 1, threads_);
    detail::os::run_jobs(static_cast<int>(threads), trees_.size(), job);
  }

  void write_row(const GumbelRoot& root, const Game& leaf, std::size_t row, Leaves& leaves) {
    const detail::batch::Position position =
        detail::batch::position_of(leaf, leaf.to_move(), layout_);
    detail::batch::write_planes(position, layout_, row_of(leaves.planes, elements_, row));
    detail::batch::write_mask(position, layout_, row_of(legal_, actions_, row));
    const int komi =
        detail::board::HandicapSetup(leaf.rules(), root.handicap, root.komi).komi.half_points();
    leaves.komi[row] = static_cast<float>(leaf.to_move() == Color::white ? komi : -komi) / 2;
    leaves.handicap[row] = static_cast<std::int16_t>(root.handicap);
  }

  Result<void> check(const Predictions& predictions) const {
    const std::size_t count = first_rows_.back();
    if (predictions.logits.size() != count * actions_ || predictions.values.size() != count) {
      return Error{fmt::format(
          "the evaluator gave {} logits and {} values for {} positions: give {} logits and one "
          "value for each",
          predictions.logits.size(), predictions.values.size(), count, actions_)};
    }
    for (std::size_t row = 0; row < count; ++row) {
      const auto checked =
          check_row(row, row_of(predictions.logits, actions_, row), predictions.values[row]);
      if (!checked) {
        const auto tree = std::ranges::upper_bound(first_rows_, row) - first_rows_.begin() - 1;
        return Error{fmt::format("in row {} of its batch (game {}), the evaluator gave {}", row,
                                 trees_[tree]->root().number, checked.error().message)};
      }
    }
    return {};
  }

  Result<void> check_row(std::size_t row, std::span<const float> logits, float value) const {
    if (!(std::abs(value) <= 1)) return Error{fmt::format("the value {}: use -1 to 1", value)};
    const auto legal = row_of(legal_, actions_, row);
    bool has_move = false;
    for (std::size_t action = 0; action < actions_; ++action) {
      if (legal[action] == 0 || logits[action] == -std::numeric_limits<float>::infinity()) continue;
      if (!std::isfinite(logits[action])) {
        return Error{fmt::format("action {} the logit {}: use a number, or -inf to rule it out",
                                 action, logits[action])};
      }
      has_move = true;
    }
    if (!has_move) return Error{"every legal action the logit -inf: allow at least the pass"};
    return {};
  }

  Layout layout_;
  int threads_;
  int leaves_per_game_;
  std::size_t actions_;
  std::size_t elements_;
  std::vector<GumbelTree*> trees_;
  std::vector<std::size_t> first_rows_;  // Of each tree, and then the number of rows.
  std::vector<std::uint8_t> legal_;
};

}  // namespace

Result<std::vector<GumbelChoice>> gumbel_search(std::span<const GumbelRoot> roots,
                                                const Evaluator& evaluator,
                                                const GumbelOptions& options) {
  if (const auto checked = check(options); !checked) return checked.error();
  if (const auto checked = check(roots); !checked) return checked.error();
  if (!evaluator) return Error{"the Gumbel search has no evaluator: give it one"};
  const Result<int> threads = detail::os::thread_count(options.threads);
  if (!threads) return threads.error();
  std::vector<GumbelChoice> choices;
  if (roots.empty()) return choices;

  std::vector<GumbelTree> trees;
  trees.reserve(roots.size());
  for (const GumbelRoot& root : roots) trees.emplace_back(root, options);
  const Evaluator evaluate = detail::search::with_batch_size(evaluator, options.batch_size);
  for (SearchBatch batch(trees, options, *threads); !batch.empty();) {
    if (const auto expanded = batch.expand(evaluate(batch.leaves_to_evaluate())); !expanded)
      return expanded.error();
  }
  choices.reserve(trees.size());
  for (GumbelTree& tree : trees) choices.push_back(tree.choice());
  return choices;
}

template <std::same_as<GameBatch> Batch>
Result<std::vector<GumbelChoice>> gumbel_search(const Batch& batch, const Evaluator& evaluator,
                                                const GumbelOptions& options,
                                                std::span<const std::uint64_t> numbers) {
  if (!numbers.empty() && numbers.size() != batch.size()) {
    return Error{fmt::format("there are {} `numbers`: give {}, one for each game", numbers.size(),
                             batch.size())};
  }
  std::vector<Game> games;
  std::vector<GumbelRoot> roots;
  games.reserve(batch.size());  // The roots point into it.
  roots.reserve(batch.size());
  for (std::size_t i = 0; i < batch.size(); ++i) {
    roots.push_back({&games.emplace_back(batch.game(i)), numbers.empty() ? i : numbers[i],
                     batch.komi(i), batch.handicap(i)});
  }
  return gumbel_search(roots, evaluator, options);
}

template Result<std::vector<GumbelChoice>> gumbel_search(const GameBatch&, const Evaluator&,
                                                         const GumbelOptions&,
                                                         std::span<const std::uint64_t>);

}  // namespace hoshi
