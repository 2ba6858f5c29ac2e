// Many Gumbel searches on one evaluator. Each goes on as soon as its own leaves are answered.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "hoshi/gumbel.hpp"
#include "hoshi/symmetry.hpp"
#include "search/batcher.hpp"
#include "search/gumbel_tree.hpp"

namespace hoshi::detail::search {

/// A tree, and the leaves for which it waits.
class Search {
 public:
  /// The layout and the seed of the options must be those of its Searcher.
  Search(GumbelTree::Root root, GumbelOptions options)
      : tree_(std::move(root), std::move(options)) {}

  const GumbelTree& tree() const { return tree_; }
  bool is_finished() const { return tree_.leaf_count() == 0; }

 private:
  friend class Searcher;

  struct PendingLeaf {
    Symmetry symmetry;
    Batcher::Ticket ticket;
  };

  GumbelTree tree_;
  std::vector<PendingLeaf> pending_;  // One for each leaf, once the batcher has them.
};

class Searcher {
 public:
  /// Of the options it takes the layout, the seed, the orientation and the threads, which are above
  /// 0.
  Searcher(const Evaluator& evaluator, GumbelOptions options, const BatcherOptions& batches);

  /// Its options, with the layout that the evaluator reads.
  const GumbelOptions& options() const { return options_; }
  Batcher& batcher() { return batcher_; }
  const Batcher& batcher() const { return batcher_; }

  /// Takes each search as far as the answers so far allow. An unfinished one then waits for up to
  /// `max_leaves` leaves.
  void advance(std::span<Search* const> searches, int max_leaves);

  /// Runs `job` for each of `count` trees, on as many of the threads as are worth starting.
  void for_each_tree(std::size_t count, const std::function<void(std::size_t)>& job) const;

 private:
  static void expand(Search& search);

  GumbelOptions options_;
  Batcher batcher_;
};

/// The root of a game that is not over.
GumbelTree::Root root_of(const GumbelRoot& root);

}  // namespace hoshi::detail::search
