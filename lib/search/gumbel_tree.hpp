// The search tree of one position under Gumbel AlphaZero (Danihelka et al., "Policy improvement by
// planning with Gumbel", 2022). It is a state machine that pauses whenever it needs the evaluator.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hoshi/gumbel.hpp"

namespace hoshi::detail::search {

class GumbelTree {
 public:
  /// A position that needs the evaluator.
  struct Leaf {
    Game game;
    int node;
  };

  /// The root is the first leaf. Its game must outlive the tree, and not be over.
  GumbelTree(const GumbelRoot& root, const GumbelOptions& options);

  /// Simulates until a position needs the evaluator, and finds up to `max_leaves` - 1 more that
  /// soon will. False when the simulations are spent.
  bool advance(int max_leaves);

  const GumbelRoot& root() const { return root_; }
  std::span<const Leaf> leaves() const { return std::span(leaves_).first(leaf_count_); }

  /// Takes the evaluator's answer for a leaf: a byte and a logit for each action, and the value to
  /// its mover. Some legal action has a finite logit.
  void expand(const Leaf& leaf, std::span<const std::uint8_t> legal, std::span<const float> logits,
              float value);

  /// The outcome, once advance() has returned false.
  GumbelChoice choice();

 private:
  static constexpr int no_node = -1;

  struct Edge {
    int action;
    float logit;
    int child = no_node;
  };

  /// Values are to the node's mover. The end of a game has no edges.
  struct Node {
    std::vector<Edge> edges;
    double raw_value = 0;
    double value_sum = 0;  ///< Over the visits, the first of which gave `raw_value`.
    int visits = 0;
    bool has_value = false;  ///< A leaf may be evaluated before its first visit.
  };

  int visits(const Edge& edge) const;
  double q(const Edge& edge) const;
  Move move_of(const Edge& edge, Color mover) const;

  void begin_halving();
  void score_moves(const Node& node);
  int select_at_root(int visit_count);
  int select_below_root(const Node& node);
  bool descend(int root_edge);
  void backpropagate();
  void prefetch_leaves(int max_leaves);

  GumbelRoot root_;
  GumbelOptions options_;
  BoardSize size_;
  std::vector<Leaf> leaves_;  // The first `leaf_count_` are in use; the rest keep their memory.
  std::size_t leaf_count_ = 1;
  std::vector<Node> nodes_;
  std::vector<int> path_;       // The nodes from the root to the leaf.
  std::vector<double> noise_;   // By edge of the root.
  std::vector<int> schedule_;   // By simulation.
  std::vector<double> scores_;  // By edge, from score_moves().
};

}  // namespace hoshi::detail::search
