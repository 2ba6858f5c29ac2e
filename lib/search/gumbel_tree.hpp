// The search tree of one position under Gumbel AlphaZero (Danihelka et al., "Policy improvement by
// planning with Gumbel", 2022). It is a state machine that pauses whenever it needs the evaluator.
//
// A node has hundreds of moves, and a search tries few of them. The others share one completed Q,
// so they rank by their logits alone. Only the tried moves have edges, and selection reads no more.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "batch/batch_node.hpp"
#include "batch/katago_inputs.hpp"
#include "hoshi/gumbel.hpp"
#include "search/passing.hpp"

namespace hoshi::detail::search {

class GumbelTree {
 public:
  /// The position to search, which is not over, and the settings of its game.
  struct Root {
    batch::BatchNode::Pointer position;
    batch::GameTerms terms;
    std::uint64_t number = 0;
    PointSet excluded;
  };

  /// The root is the first leaf.
  GumbelTree(Root root, GumbelOptions options);

  const Root& root() const { return root_; }

  /// The number of positions that are waiting for the evaluator.
  std::size_t leaf_count() const { return leaves_.size(); }
  const kernels::TreePosition& leaf(std::size_t index) const {
    return nodes_[leaves_[index]].position->position();
  }

  /// Reads the leaf's ladders, and keeps them for its descendants.
  batch::KatagoInputs katago_inputs(std::size_t index);
  /// Whether the leaves' ownership would be of use.
  bool wants_ownership() const { return visits_ == 0; }
  /// The evaluator's lead for the mover at the root, if it gives scores.
  std::optional<double> lead() const;
  int simulations_done() const { return std::max(0, visits_ - 1); }

  /// What an evaluator says of one leaf, for its mover and in the order of the layout's actions.
  struct Answer {
    std::vector<float> logits;  ///< That of an action that is ruled out is -infinity.
    float value = 0;
    std::optional<float> score;
    std::vector<float> ownership;  ///< It may be empty.
  };
  void expand(std::size_t leaf, Answer answer);

  /// Simulates until a position needs the evaluator, and finds up to `max_leaves` - 1 more that
  /// soon will. No leaves are left once the simulations are spent.
  void advance(int max_leaves);

  /// Returns the result of the simulations so far, by the actions of any layout.
  GumbelChoice choice(Layout layout) const;

 private:
  static constexpr int no_node = -1;

  /// The visits of a move, and the sum of their utilities to the player who makes it.
  struct Edge {
    int action = 0;
    float logit = 0;
    double prior = 0;  ///< In proportion to the probability that the evaluator gives the move.
    double noise = 0;  ///< Only the root's edges have noise.
    int child = no_node;
    int visits = 0;
    double utility_sum = 0;
    double q = 0;  ///< The mean utility.
  };

  /// What a position is worth to its mover, by the evaluator or by the final count.
  struct Worth {
    double value = 0;    ///< The chance of a win less that of a loss.
    double utility = 0;  ///< What the search maximises: the value, and some for the score.
  };

  struct Node {
    batch::BatchNode::Pointer position;
    int parent = no_node;
    std::vector<float> logits;  ///< By action, with -infinity for the moves that have edges.
    std::vector<Edge> edges;    ///< In the order of their actions.
    std::optional<Worth> worth;
    float top_logit = 0;  ///< It is set with the first edge.
  };

  class Scorer;

  /// With scores, a range of Q below this is taken for an evaluator's error. Without them, the
  /// search is that of mctx.
  double least_range() const { return root_lead_ ? 0.5 : 1e-8; }
  Worth worth_of(double value, std::optional<double> score, Color mover) const;
  Worth final_worth(const batch::BatchNode& position, Color viewer) const;
  void favor_a_winning_pass(Node& node) const;
  bool plan_passing();
  double searched_value(const Node& node) const;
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
  GumbelOptions options_;
  batch::BatchNode::Kernels kernels_;
  std::vector<Node> nodes_;
  std::vector<int> leaves_;        // Indices into `nodes_`.
  std::vector<Edge*> path_;        // From the root to the end of the current simulation.
  std::vector<int> schedule_;      // For each simulation, the visits of the root's move before it.
  std::vector<double> weights_;    // By edge, within select_below_root().
  int visits_ = 0;                 // Of the root, whose evaluation counts as the first.
  std::vector<PointSet> ladders_;  // By node, under the `katago` layout.
  std::optional<double> root_lead_;    // Black's, if the evaluator gives scores.
  std::optional<PresentCount> count_;  // Of the root, if the evaluator gives ownership.
  std::optional<Board> board_;         // The same.
  PointSet dead_;                      // They are removed before any final count.
  int pass_child_ = no_node;           // The root's, if it was evaluated before the search.
  bool is_settled_ = false;            // Both players could pass at the root without a loss.
};

}  // namespace hoshi::detail::search
