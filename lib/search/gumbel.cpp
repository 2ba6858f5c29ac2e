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
#include "search/evaluation.hpp"
#include "search/gumbel_tree.hpp"

namespace hoshi {
namespace {

using detail::batch::BatchNode;
using detail::search::for_each_tree;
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
  LockstepSearch(std::span<const GumbelTree::Root> roots, const Evaluator& evaluator,
                 GumbelOptions options)
      : evaluator_(evaluator), options_(std::move(options)), layout_(options_.layout) {
    if (evaluator.network() != nullptr) options_.layout = Layout::katago;
    // A network gains from a batch only on several threads.
    const bool wants_batches = evaluator.network() == nullptr || options_.threads > 1;
    if (!options_.leaves_per_game || !wants_batches)
      options_.leaves_per_game = roots.size() == 1 && wants_batches ? options_.considered : 1;
    trees_.reserve(roots.size());
    for (const GumbelTree::Root& root : roots)
      unfinished_.push_back(&trees_.emplace_back(root, options_));
  }

  Result<std::vector<GumbelChoice>> run() {
    while (!unfinished_.empty() && goes_on()) {
      if (const auto expanded = expand(); !expanded) return expanded.error();
    }
    std::vector<GumbelChoice> choices(trees_.size());
    for_each_tree(options_.threads, trees_.size(),
                  [&](std::size_t i) { choices[i] = choice_of(trees_[i]); });
    return choices;
  }

 private:
  /// A search cannot stop before each tree has a move to show for it.
  bool goes_on() const {
    if (!options_.on_progress) return true;
    const int done =
        std::ranges::min(unfinished_, {}, &GumbelTree::simulations_done)->simulations_done();
    return done == 0 || options_.on_progress(done, options_.simulations);
  }

  GumbelChoice choice_of(const GumbelTree& tree) const {
    GumbelChoice choice = tree.choice();
    choice.interrupted = tree.leaf_count() > 0;
    if (layout_ == options_.layout) return choice;
    const GumbelChoice searched = choice;
    const BoardSize size = tree.root().terms.size;
    for (int action = 0; action < size.points(); ++action) {
      const int wanted = action_of(layout_, size, point_of(options_.layout, size, action));
      choice.policy[wanted] = searched.policy[action];
      choice.visits[wanted] = searched.visits[action];
    }
    return choice;
  }

  /// Has the leaves evaluated, and takes each tree to its next ones.
  Result<void> expand() {
    Leaves leaves = encode_leaves(unfinished_, options_.layout, options_.threads);
    const std::vector<std::uint8_t> legal = leaves.legal;  // The evaluator may change its copy.
    const std::size_t points = leaves.size.points();
    Result<Predictions> predictions =
        detail::search::predict(evaluator_, std::move(leaves), options_,
                                std::ranges::any_of(unfinished_, &GumbelTree::wants_ownership));
    if (!predictions) return predictions.error();

    std::vector<float>& logits = logits_.emplace_back(std::move(predictions->logits));
    std::vector<std::size_t> first_rows{0};
    for (const GumbelTree* tree : unfinished_)
      first_rows.push_back(first_rows.back() + tree->leaf_count());
    std::vector<std::optional<Error>> errors(unfinished_.size());
    for_each_tree(options_.threads, unfinished_.size(), [&](std::size_t index) {
      GumbelTree& tree = *unfinished_[index];
      for (std::size_t leaf = 0, row = first_rows[index]; leaf < tree.leaf_count(); ++leaf, ++row) {
        GumbelTree::Answer answer{row_of(logits, points + 1, row), predictions->values[row]};
        if (!predictions->scores.empty()) answer.score = predictions->scores[row];
        if (!predictions->ownership.empty())
          answer.ownership = row_of(predictions->ownership, points, row);
        if (!mask_logits(row_of(legal, points + 1, row), answer.logits) ||
            !(std::abs(answer.value) <= 1) || !std::isfinite(answer.score.value_or(0))) {
          errors[index] = {fmt::format("in row {} of its batch (game {}), the evaluator gave {}",
                                       row, tree.root().number, fault_of(answer))};
          return;
        }
        tree.expand(leaf, answer);
      }
      tree.advance(*options_.leaves_per_game);
    });
    for (const std::optional<Error>& error : errors) {
      if (error) return *error;
    }
    std::erase_if(unfinished_, [](const GumbelTree* tree) { return tree->leaf_count() == 0; });
    return {};
  }

  /// Says what is wrong with a faulty prediction, whose logits have been masked.
  static std::string fault_of(const GumbelTree::Answer& answer) {
    const auto& [logits, value, score, ownership] = answer;
    if (!std::isfinite(score.value_or(0))) return fmt::format("the score {}: use a number", *score);
    if (!(std::abs(value) <= 1)) return fmt::format("the value {}: use -1 to 1", value);
    const auto bad = std::ranges::find_if(
        logits, [](float logit) { return !(logit <= std::numeric_limits<float>::max()); });
    if (bad == logits.end()) return "every legal action the logit -inf: allow at least the pass";
    return fmt::format("action {} the logit {}: use a number, or -inf to rule it out",
                       bad - logits.begin(), *bad);
  }

  const Evaluator& evaluator_;
  GumbelOptions options_;  // Its layout is the evaluator's.
  Layout layout_;          // The caller's.
  std::vector<GumbelTree> trees_;
  std::vector<GumbelTree*> unfinished_;
  std::vector<std::vector<float>> logits_;  // Of every batch so far. The trees point into them.
};

Result<std::vector<GumbelChoice>> search_roots(std::span<const GumbelTree::Root> roots,
                                               const Evaluator& evaluator, GumbelOptions options) {
  if (const auto checked = check(options); !checked) return checked.error();
  for (std::size_t i = 0; i < roots.size(); ++i) {
    if (roots[i].position->is_over())
      return Error{fmt::format("game {} of the search is over: leave it out", i)};
  }
  if (!evaluator) return Error{"the Gumbel search has no evaluator: give it one"};
  const Result<int> threads = detail::os::thread_count(options.threads);
  if (!threads) return threads.error();
  options.threads = *threads;
  return LockstepSearch(roots, evaluator, std::move(options)).run();
}

}  // namespace

Result<std::vector<GumbelChoice>> gumbel_search(std::span<const GumbelRoot> roots,
                                                const Evaluator& evaluator,
                                                const GumbelOptions& options) {
  if (const auto checked = check(roots); !checked) return checked.error();
  const BoardSize size = roots.empty() ? BoardSize() : roots.front().game->board().size();
  std::vector<GumbelTree::Root> starts;
  starts.reserve(roots.size());
  for (const auto& [game, number, komi, handicap, excluded] : roots) {
    const Rules& rules = game->rules();
    const BatchNode::Kernels kernels{*detail::board::best_kernels().stepping,
                                     detail::batch::step_settings(size, rules, Layout::hoshi),
                                     rules};
    starts.push_back({std::make_shared<BatchNode>(kernels, *game),
                      {size, rules, komi.value_or(default_komi(rules.set, handicap)), handicap},
                      number,
                      excluded});
  }
  return search_roots(starts, evaluator, options);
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
    roots.push_back({BatchNode::Pointer(BatchNode::Pointer(), &batch.detail_node(i)),
                     {batch.board_size(), batch.rules(), batch.komi(i), batch.handicap(i)},
                     numbers.empty() ? i : numbers[i]});
  }
  return search_roots(roots, evaluator, options);
}

}  // namespace hoshi
