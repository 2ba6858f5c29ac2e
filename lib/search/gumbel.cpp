// Runs many Gumbel searches in lockstep, so that their leaves are evaluated in one batch.
#include "hoshi/gumbel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "batch/kernel_layout.hpp"
#include "board/kernel_bridge.hpp"
#include "os/threads.hpp"
#include "search/gumbel_batch_size.hpp"
#include "search/gumbel_tree.hpp"

namespace hoshi {
namespace {

using detail::batch::BatchNode;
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

/// Sets the logits of illegal actions to -infinity. Returns whether some logit is then finite, and
/// none is NaN or +infinity. It works on the bits, since the compiler vectorises no test of floats.
bool mask_logits(std::span<const std::uint8_t> legal, std::span<float> logits) {
  constexpr auto exponent = std::bit_cast<std::int32_t>(std::numeric_limits<float>::infinity());
  constexpr auto ruled_out = std::bit_cast<std::int32_t>(-std::numeric_limits<float>::infinity());
  int allowed = 0;
  int finite = 0;
  for (std::size_t action = 0; action < legal.size(); ++action) {
    const std::int32_t keep = -std::int32_t{legal[action]};
    const std::int32_t bits =
        (std::bit_cast<std::int32_t>(logits[action]) & keep) | (ruled_out & ~keep);
    logits[action] = std::bit_cast<float>(bits);
    allowed += bits != ruled_out ? 1 : 0;
    finite += (bits & exponent) != exponent ? 1 : 0;
  }
  return finite > 0 && finite == allowed;
}

/// Searches some positions of one size. A batch has the leaves of each unfinished tree in turn.
class LockstepSearch {
 public:
  LockstepSearch(std::span<const GumbelTree::Root> roots, BoardSize size,
                 const GumbelOptions& options, int threads)
      : size_(size),
        threads_(threads),
        leaves_per_game_(
            options.leaves_per_game.value_or(roots.size() == 1 ? options.considered : 1)),
        settings_(detail::batch::step_settings(size, {}, options.layout)),
        format_(detail::batch::observation_format(options.layout)),
        actions_(size.points() + 1),
        elements_(size.points() * format_.channel_count) {
    if (format_.packing == kernels::Packing::planes_of_floats)
      format_.packing = kernels::Packing::planes_of_bytes;
    trees_.reserve(roots.size());
    for (const GumbelTree::Root& root : roots)
      unfinished_.push_back(&trees_.emplace_back(root, size, options));
  }

  Result<std::vector<GumbelChoice>> run(const Evaluator& evaluator) {
    while (!unfinished_.empty()) {
      if (const auto expanded = expand(evaluator(leaves())); !expanded) return expanded.error();
    }
    std::vector<GumbelChoice> choices(trees_.size());
    for_each_tree(trees_.size(), [&](std::size_t i) { choices[i] = trees_[i].choice(); });
    return choices;
  }

 private:
  void for_each_tree(std::size_t count, const std::function<void(std::size_t)>& job) const {
    constexpr std::size_t min_trees_per_thread = 32;
    const auto threads = std::clamp<std::size_t>(count / min_trees_per_thread, 1, threads_);
    detail::os::run_jobs(static_cast<int>(threads), count, job);
  }

  Leaves leaves() {
    Leaves leaves{.size = size_};
    first_rows_.clear();
    positions_.clear();
    for (const GumbelTree* tree : unfinished_) {
      first_rows_.push_back(positions_.size());
      for (std::size_t i = 0; i < tree->leaf_count(); ++i) {
        const bool is_white =
            positions_.emplace_back(&tree->leaf(i))->entry.to_move == kernels::white;
        const int komi = tree->root().komi.half_points();
        leaves.komi.push_back(static_cast<float>(is_white ? komi : -komi) / 2);
        leaves.handicap.push_back(static_cast<std::int16_t>(tree->root().handicap));
      }
    }
    leaves.count = positions_.size();
    leaves.planes.resize(leaves.count * elements_);
    legal_.resize(leaves.count * actions_);
    const kernels::StepTable& table = *detail::board::best_kernels().stepping;
    for_each_tree(unfinished_.size(), [&](std::size_t index) {
      const std::size_t row = first_rows_[index];
      const std::size_t count = unfinished_[index]->leaf_count();
      table.observe_positions(settings_, &positions_[row], count, format_,
                              &leaves.planes[row * elements_]);
      table.mask_positions(settings_, &positions_[row], count, &legal_[row * actions_]);
    });
    leaves.legal = legal_;  // The evaluator may change its copy.
    return leaves;
  }

  /// Gives each tree its predictions and takes it to its next leaves.
  Result<void> expand(Predictions predictions) {
    const std::size_t count = positions_.size();
    if (predictions.logits.size() != count * actions_ || predictions.values.size() != count) {
      return Error{fmt::format(
          "the evaluator gave {} logits and {} values for {} positions: give {} logits and one "
          "value for each",
          predictions.logits.size(), predictions.values.size(), count, actions_)};
    }
    std::vector<float>& logits = logits_.emplace_back(std::move(predictions.logits));
    std::vector<std::optional<Error>> errors(unfinished_.size());
    for_each_tree(unfinished_.size(), [&](std::size_t index) {
      GumbelTree& tree = *unfinished_[index];
      for (std::size_t leaf = 0, row = first_rows_[index]; leaf < tree.leaf_count();
           ++leaf, ++row) {
        const std::span<float> own = row_of(logits, actions_, row);
        const float value = predictions.values[row];
        if (!mask_logits(row_of(legal_, actions_, row), own) || !(std::abs(value) <= 1)) {
          errors[index] = {fmt::format("in row {} of its batch (game {}), the evaluator gave {}",
                                       row, tree.root().number, fault_of(own, value))};
          return;
        }
        tree.expand(leaf, own, value);
      }
      tree.advance(leaves_per_game_);
    });
    for (const std::optional<Error>& error : errors) {
      if (error) return *error;
    }
    std::erase_if(unfinished_, [](const GumbelTree* tree) { return tree->leaf_count() == 0; });
    return {};
  }

  /// Says what is wrong with a faulty prediction, whose logits have been masked.
  static std::string fault_of(std::span<const float> logits, float value) {
    if (!(std::abs(value) <= 1)) return fmt::format("the value {}: use -1 to 1", value);
    const auto bad = std::ranges::find_if(
        logits, [](float logit) { return !(logit <= std::numeric_limits<float>::max()); });
    if (bad == logits.end()) return "every legal action the logit -inf: allow at least the pass";
    return fmt::format("action {} the logit {}: use a number, or -inf to rule it out",
                       bad - logits.begin(), *bad);
  }

  BoardSize size_;
  int threads_;
  int leaves_per_game_;
  kernels::StepSettings settings_;  // For planes and masks, which do not read its rules.
  kernels::ObservationFormat format_;
  std::size_t actions_;
  std::size_t elements_;
  std::vector<GumbelTree> trees_;
  std::vector<GumbelTree*> unfinished_;
  std::vector<std::vector<float>> logits_;  // Of every batch so far. The trees point into them.
  // These three describe the current batch.
  std::vector<std::size_t> first_rows_;  // By unfinished tree.
  std::vector<const kernels::TreePosition*> positions_;
  std::vector<std::uint8_t> legal_;
};

Result<std::vector<GumbelChoice>> search_roots(std::span<const GumbelTree::Root> roots,
                                               BoardSize size, const Evaluator& evaluator,
                                               const GumbelOptions& options) {
  if (const auto checked = check(options); !checked) return checked.error();
  for (std::size_t i = 0; i < roots.size(); ++i) {
    if (roots[i].position->is_over())
      return Error{fmt::format("game {} of the search is over: leave it out", i)};
  }
  if (!evaluator) return Error{"the Gumbel search has no evaluator: give it one"};
  const Result<int> threads = detail::os::thread_count(options.threads);
  if (!threads) return threads.error();
  return LockstepSearch(roots, size, options, *threads)
      .run(detail::search::with_batch_size(evaluator, options.batch_size));
}

}  // namespace

Result<std::vector<GumbelChoice>> gumbel_search(std::span<const GumbelRoot> roots,
                                                const Evaluator& evaluator,
                                                const GumbelOptions& options) {
  if (const auto checked = check(roots); !checked) return checked.error();
  const BoardSize size = roots.empty() ? BoardSize() : roots.front().game->board().size();
  std::vector<GumbelTree::Root> starts;
  starts.reserve(roots.size());
  for (const auto& [game, number, komi, handicap] : roots) {
    const Rules& rules = game->rules();
    const BatchNode::Kernels kernels{*detail::board::best_kernels().stepping,
                                     detail::batch::step_settings(size, rules, options.layout),
                                     rules};
    starts.push_back({std::make_shared<BatchNode>(kernels, *game), rules,
                      komi.value_or(default_komi(rules.set, handicap)), handicap, number});
  }
  return search_roots(starts, size, evaluator, options);
}

Result<std::vector<GumbelChoice>> gumbel_search(const GameBatch& batch, const Evaluator& evaluator,
                                                const GumbelOptions& options,
                                                std::span<const std::uint64_t> numbers) {
  if (!numbers.empty() && numbers.size() != batch.size()) {
    return Error{fmt::format("there are {} `numbers`: give {}, one for each game", numbers.size(),
                             batch.size())};
  }
  std::vector<GumbelTree::Root> roots;
  roots.reserve(batch.size());
  for (std::size_t i = 0; i < batch.size(); ++i) {
    // The batch outlives the search, so the pointer need not own its node.
    roots.push_back({BatchNode::Pointer(BatchNode::Pointer(), &batch.detail_node(i)), batch.rules(),
                     batch.komi(i), batch.handicap(i), numbers.empty() ? i : numbers[i]});
  }
  return search_roots(roots, batch.board_size(), evaluator, options);
}

}  // namespace hoshi
