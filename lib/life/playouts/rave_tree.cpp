#include "life/playouts/rave_tree.hpp"

#include <cmath>

namespace hoshi::detail::life {

void RaveTree::expand(std::span<const Node> moves) {
  Node& parent = nodes_[path_.back()];
  parent.first_child = static_cast<int>(nodes_.size());
  parent.child_count = static_cast<int>(moves.size());
  nodes_.insert(nodes_.end(), moves.begin(), moves.end());
}

float RaveTree::estimate(const Node& node) const {
  const float amaf_count = node.amaf.count * tuning_.rave_weight /
                           (node.amaf.count + tuning_.rave_weight + node.mc.count);
  return (node.mc.sum + amaf_count * node.amaf.value()) / (node.mc.count + amaf_count);
}

std::optional<Point> RaveTree::descend() {
  const float exploration = tuning_.exploration * std::sqrt(std::sqrt(leaf().mc.count));
  const std::span<const Node> options = children(leaf());
  const Node* best = options.data();
  float best_score = -1;
  for (const Node& node : options) {
    float score = estimate(node);
    if (exploration > 0) score += exploration / std::sqrt(node.mc.count + 1);
    if (score > best_score) {
      best = &node;
      best_score = score;
    }
  }
  path_.push_back(static_cast<int>(best - nodes_.data()));
  return best->move;
}

void RaveTree::suspend(std::vector<int>& path) {
  for (const int index : path_) nodes_[index].mc.count += 1;
  path.assign(1, 0);
  path.swap(path_);
}

void RaveTree::resume(std::vector<int>& path) {
  path.swap(path_);
  for (const int index : path_) nodes_[index].mc.count -= 1;
}

void RaveTree::backpropagate(float result_for_black, Stones played_first) {
  const ByColor<float> result{result_for_black, 1 - result_for_black};
  for (;; path_.pop_back()) {
    const Color next = to_move();
    const Color mover = opponent(next);
    Node& node = nodes_[path_.back()];
    for (Node& child : std::span(nodes_).subspan(node.first_child, node.child_count)) {
      // Which points were played cannot be predicted, so this is a weight and not a branch.
      const bool was_played = child.move && played_first[next].contains(*child.move);
      child.amaf.add(result[next], static_cast<float>(was_played));
    }
    node.mc.add(result[mover]);
    ++node.visits;
    if (depth() == 0) return;
    if (node.move) {
      played_first[mover].insert(*node.move);
      played_first[next].erase(*node.move);
    }
  }
}

}  // namespace hoshi::detail::life
