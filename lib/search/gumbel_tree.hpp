// The search tree of one position under Gumbel AlphaZero (Danihelka et al., "Policy improvement by
// planning with Gumbel", 2022). It is a state machine that pauses whenever it needs the evaluator.
//
// A node has hundreds of moves, and a search tries few of them. The others share one completed Q,
// so they rank by their logits alone. Only the tried moves have edges, and selection reads no more.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "batch/batch_node.hpp"
#include "hoshi/gumbel.hpp"

namespace hoshi::detail::search {

class GumbelTree {
 public:
  /// The position to search, which is not over, and the settings of its game.
  struct Root {
    batch::BatchNode::Pointer position;
    Rules rules;
    Komi komi;
    int handicap = 0;
    std::uint64_t number = 0;
  };

  /// The root is the first leaf. The options must outlive the tree.
  GumbelTree(Root root, BoardSize size, const GumbelOptions& options);

  const Root& root() const { return root_; }

  /// The number of positions that are waiting for the evaluator.
  std::size_t leaf_count() const { return leaves_.size(); }
  const kernels::TreePosition& leaf(std::size_t index) const {
    return nodes_[leaves_[index]].position->position();
  }

  /// Takes the evaluator's answer for a leaf: a logit for each action, which is -infinity if the
  /// action is ruled out, and the value to the mover. The tree keeps `logits` and writes to it.
  void expand(std::size_t leaf, std::span<float> logits, float value);

  /// Simulates until a position needs the evaluator, and finds up to `max_leaves` - 1 more that
  /// soon will. No leaves are left once the simulations are spent.
  void advance(int max_leaves);

  /// Returns the result of a search that has no leaves left.
  GumbelChoice choice() const;

 private:
  static constexpr int no_node = -1;

  /// The visits of a move, and the sum of their values to the player who makes it.
  struct Edge {
    int action = 0;
    float logit = 0;
    double prior = 0;  ///< In proportion to the probability that the evaluator gives the move.
    double noise = 0;  ///< Only the root's edges have noise.
    int child = no_node;
    int visits = 0;
    double value_sum = 0;
    double q = 0;  ///< The mean value.
  };

  struct Node {
    batch::BatchNode::Pointer position;
    std::span<float> logits;      ///< By action, with -infinity for the moves that have edges.
    std::vector<Edge> edges;      ///< In the order of their actions.
    std::optional<double> value;  ///< To the mover, from the evaluator or the final count.
    float top_logit = 0;          ///< It is set with the first edge.
  };

  class Scorer;

  void begin_halving();
  int add_edge(Node& node, int action, double noise = 0);
  int select_at_root(int visit_count, std::span<const int> excluded = {}) const;
  int select_below_root(Node& node, int visits);
  bool descend(int root_edge);
  int add_child(int parent, int action);
  void prefetch_leaves(int first_edge, int max_leaves);
  void backpropagate();

  Root root_;
  BoardSize size_;
  const GumbelOptions& options_;
  batch::BatchNode::Kernels kernels_;
  std::vector<Node> nodes_;
  std::vector<int> leaves_;      // Indices into `nodes_`.
  std::vector<Edge*> path_;      // From the root to the end of the current simulation.
  std::vector<int> schedule_;    // For each simulation, the visits of the root's move before it.
  std::vector<double> weights_;  // By edge, within select_below_root().
  int visits_ = 0;               // Of the root, whose evaluation counts as the first.
  double value_sum_ = 0;
};

}  // namespace hoshi::detail::search
