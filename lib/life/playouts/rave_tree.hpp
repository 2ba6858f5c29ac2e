// The statistics of a Monte Carlo tree search. It knows no rules: its user plays the moves.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "hoshi/point_set.hpp"

namespace hoshi::detail::life {

/// An average of results, each from 0 to 1.
struct Mean {
  float sum = 0;
  float count = 0;

  void add(float result, float weight = 1) {
    sum += weight * result;
    count += weight;
  }
  float value() const { return sum / count; }
};

/// A tree of moves, and a path down it from the root. A move is judged by its own results and,
/// while those are few, by its results at any later turn: rapid action value estimation (RAVE).
class RaveTree {
 public:
  struct Tuning {
    float rave_weight;  ///< The most that the results at later turns are worth, in visits.
    float exploration;  ///< How much a move gains for having few visits.
  };

  /// A move, with its results for the side that makes it. Both means may start with a prior, and
  /// `amaf` must.
  struct Node {
    std::optional<Point> move;  ///< Nothing for a pass.
    Mean mc;                    ///< The playouts through this node.
    Mean amaf;  ///< All moves as first: those that played the move at any later turn.
    int visits = 0;
    int first_child = 0;
    int child_count = 0;
  };

  /// `first` moves at the root.
  RaveTree(Color first, Tuning tuning) : first_(first), tuning_(tuning) {}

  std::size_t size() const { return nodes_.size(); }
  std::span<const Node> first_moves() const { return children(nodes_.front()); }

  /// The number of moves on the path, the node that it ends with, and who moves there.
  int depth() const { return static_cast<int>(path_.size()) - 1; }
  const Node& leaf() const { return nodes_[path_.back()]; }
  Color to_move() const { return depth() % 2 == 0 ? first_ : opponent(first_); }

  /// Gives the leaf its children, of which there must be at least one.
  void expand(std::span<const Node> moves);
  /// Extends the path by the leaf's child with the best score, and returns that.
  std::optional<Point> descend();
  /// Credits the path with the result of a playout from its leaf, and goes back to the root.
  /// `played_first` has the points where each colour played before the other did.
  void backpropagate(float result_for_black, Stones played_first);

  /// Sets the path aside while its playout runs, and goes back to the root. Until it is resumed it
  /// counts as a loss (a virtual loss), so that the next descent tends to take another.
  void suspend(std::vector<int>& path);
  /// At the root, takes up a path again, for backpropagate().
  void resume(std::vector<int>& path);

 private:
  std::span<const Node> children(const Node& parent) const {
    return std::span(nodes_).subspan(parent.first_child, parent.child_count);
  }
  float estimate(const Node& node) const;

  Color first_;
  Tuning tuning_;
  std::vector<Node> nodes_{Node()};  // The root is first, and each node's children are together.
  std::vector<int> path_{0};
};

}  // namespace hoshi::detail::life
