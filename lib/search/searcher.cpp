#include "search/searcher.hpp"

#include <algorithm>
#include <utility>

#include "batch/kernel_layout.hpp"
#include "board/kernel_bridge.hpp"
#include "os/threads.hpp"
#include "search/leaves.hpp"

namespace hoshi::detail::search {

Searcher::Searcher(const Evaluator& evaluator, GumbelOptions options, const BatcherOptions& batches)
    : options_(std::move(options)), batcher_(evaluator, batches) {
  if (evaluator.network() != nullptr) options_.layout = Layout::katago;
  options_.on_progress = {};
}

void Searcher::advance(std::span<Search* const> searches, int max_leaves) {
  const auto cannot_go_on = [](const Search* search) {
    return search->is_finished() || !std::ranges::all_of(search->questions_, [](const auto& asked) {
             return asked.ticket.call->is_answered;
           });
  };
  std::vector ready(searches.begin(), searches.end());
  // The cache may answer at once, and those searches take another turn.
  while (std::erase_if(ready, cannot_go_on), !ready.empty()) {
    for_each_tree(ready.size(), [&](std::size_t index) {
      Search& search = *ready[index];
      if (!search.questions_.empty()) {
        expand(search);
        search.tree_.advance(max_leaves);
      }
      encode(search);
    });
    for (Search* const search : ready) {
      for (std::size_t row = 0; Search::Question & question : search->questions_) {
        question.ticket =
            batcher_.ask(search->leaves_, row++, question.key, search->tree_.root().number);
      }
    }
  }
}

void Searcher::for_each_tree(std::size_t count, const std::function<void(std::size_t)>& job) const {
  constexpr std::size_t min_trees_per_thread = 32;
  const auto threads = std::clamp<std::size_t>(count / min_trees_per_thread, 1, options_.threads);
  os::run_jobs(static_cast<int>(threads), count, job);
}

void Searcher::expand(Search& search) const {
  const BoardSize size = search.leaves_.size;
  for (std::size_t leaf = 0; const auto& [key, symmetry, ticket] : search.questions_) {
    const auto& [logits, values, scores, ownership] = ticket.call->predictions;
    GumbelTree::Answer answer{
        turned_back(row_of(logits, values.size(), ticket.row), size, symmetry), values[ticket.row]};
    if (!scores.empty()) answer.score = scores[ticket.row];
    if (search.tree_.wants_ownership())
      answer.ownership = turned_back(row_of(ownership, values.size(), ticket.row), size, symmetry);
    search.tree_.expand(leaf++, std::move(answer));
  }
}

/// A position's orientation follows from the position and the seed. So its answer is the same for
/// every game that asks, and a game does not depend on what the cache holds.
void Searcher::encode(Search& search) const {
  Leaves& leaves = search.leaves_;
  encode_leaves(search.tree_, options_.layout, leaves);
  search.questions_.clear();
  const unsigned symmetries = options_.random_orientation ? Symmetry::count_for(leaves.size) : 1;
  for (std::size_t row = 0; row < leaves.count; ++row) {
    const std::uint64_t key = hash_row(leaves, row, options_.seed);
    const Symmetry symmetry(static_cast<int>(key % symmetries));
    turn_row(leaves, row, options_.layout, symmetry);
    search.questions_.push_back({key, symmetry});
  }
}

GumbelTree::Root root_of(const GumbelRoot& root) {
  const auto& [game, number, komi, handicap, excluded] = root;
  const BoardSize size = game->board().size();
  const Rules& rules = game->rules();
  const batch::BatchNode::Kernels kernels{*board::best_kernels().stepping,
                                          batch::step_settings(size, rules, Layout::hoshi), rules};
  return {std::make_shared<batch::BatchNode>(kernels, *game),
          {size, rules, komi.value_or(default_komi(rules.set, handicap)), handicap},
          number,
          excluded};
}

}  // namespace hoshi::detail::search
