#include "search/searcher.hpp"

#include <algorithm>
#include <utility>

#include "batch/kernel_layout.hpp"
#include "board/kernel_bridge.hpp"
#include "os/threads.hpp"
#include "search/leaves.hpp"

namespace hoshi::detail::search {

namespace {

GumbelOptions as_read_by(const Evaluator& evaluator, GumbelOptions options) {
  if (evaluator.network() != nullptr) options.layout = Layout::katago;
  options.on_progress = {};
  return options;
}

}  // namespace

Searcher::Searcher(const Evaluator& evaluator, GumbelOptions options, const BatcherOptions& batches)
    : options_(as_read_by(evaluator, std::move(options))),
      batcher_(evaluator, options_.layout, options_.threads, batches) {}

void Searcher::advance(std::span<Search* const> searches, int max_leaves) {
  const auto cannot_go_on = [](const Search* search) {
    return search->is_finished() || !std::ranges::all_of(search->pending_, [](const auto& asked) {
             return asked.ticket.reply->is_ready;
           });
  };
  std::vector ready(searches.begin(), searches.end());
  // The cache may answer at once, and those searches take another turn.
  while (std::erase_if(ready, cannot_go_on), !ready.empty()) {
    std::vector<std::vector<Leaf>> leaves(ready.size());
    for_each_tree(ready.size(), [&](std::size_t i) {
      GumbelTree& tree = ready[i]->tree_;
      if (!ready[i]->pending_.empty()) {
        expand(*ready[i]);
        tree.advance(max_leaves);
      }
      for (std::size_t leaf = 0; leaf < tree.leaf_count(); ++leaf)
        leaves[i].push_back(encode_leaf(tree, leaf, options_));
    });
    for (std::size_t i = 0; i < ready.size(); ++i) {
      for (Leaf& leaf : leaves[i]) {
        const Symmetry symmetry = leaf.symmetry;
        ready[i]->pending_.push_back({symmetry, batcher_.ask(std::move(leaf))});
      }
    }
  }
}

void Searcher::for_each_tree(std::size_t count, const std::function<void(std::size_t)>& job) const {
  constexpr std::size_t min_trees_per_thread = 32;
  const auto threads = std::clamp<std::size_t>(count / min_trees_per_thread, 1, options_.threads);
  os::run_jobs(static_cast<int>(threads), count, job);
}

void Searcher::expand(Search& search) {
  GumbelTree& tree = search.tree_;
  for (std::size_t leaf = 0; const Search::PendingLeaf& pending : search.pending_) {
    const Predictions& all = pending.ticket.reply->predictions;
    const std::size_t row = pending.ticket.row;
    const auto unturned = [&](std::span<const float> rows) {
      const std::size_t width = rows.size() / all.values.size();
      return turned_back(rows.subspan(row * width, width), tree.root().terms.size,
                         pending.symmetry);
    };
    GumbelTree::Answer answer{unturned(all.logits), all.values[row]};
    if (!all.scores.empty()) answer.score = all.scores[row];
    if (tree.wants_ownership()) answer.ownership = unturned(all.ownership);
    tree.expand(leaf++, std::move(answer));
  }
  search.pending_.clear();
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
