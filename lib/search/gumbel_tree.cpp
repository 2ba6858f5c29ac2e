#include "search/gumbel_tree.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "core/random.hpp"
#include "hoshi/score.hpp"

namespace hoshi::detail::search {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

// The completed values, rescaled to [0, 1], count `value_scale` × (`base_visits` + the most
// visits).
constexpr double value_scale = 0.1;
constexpr int base_visits = 50;
constexpr double least_range = 1e-8;

double gumbel_noise(std::uint64_t word) {
  const double uniform = (static_cast<double>(word >> 12) + 0.5) * 0x1p-52;  // Never 0 or 1.
  return -std::log(-std::log(uniform));
}

void softmax(std::span<double> values) {
  const double largest = *std::max_element(values.begin(), values.end());
  double sum = 0;
  for (double& value : values) sum += value = std::exp(value - largest);
  for (double& value : values) value /= sum;
}

/// To the side to move, with every stone alive.
double final_value(const Game& game, const GumbelRoot& root) {
  const ScoreOptions options{.rules = game.rules(), .komi = root.komi, .handicap = root.handicap};
  const std::optional<Color> winner = score(Ending::of(game.board()), options)->winner;
  if (!winner) return 0;
  return *winner == game.to_move() ? 1 : -1;
}

/// For each simulation, the number of visits that the root move to be tried has had so far.
std::vector<int> halving_schedule(int moves, int simulations) {
  const int phases = std::max(1, static_cast<int>(std::bit_width(moves - 1U)));
  std::vector<int> schedule;
  int round = 0;
  for (int left = moves; std::ssize(schedule) < simulations;
       left = std::min(moves, std::max(2, left / 2))) {
    const int rounds = std::max(1, simulations / (phases * left));
    for (int i = 0; i < rounds; ++i) schedule.insert(schedule.end(), left, round++);
  }
  schedule.resize(simulations);
  return schedule;
}

}  // namespace

GumbelTree::GumbelTree(const GumbelRoot& root, const GumbelOptions& options)
    : root_(root),
      options_(options),
      size_(root.game->board().size()),
      leaves_{{*root.game, 0}},
      nodes_(1) {}

int GumbelTree::visits(const Edge& edge) const {
  return edge.child == no_node ? 0 : nodes_[edge.child].visits;
}

double GumbelTree::q(const Edge& edge) const {
  const Node& child = nodes_[edge.child];
  return -child.value_sum / child.visits;
}

Move GumbelTree::move_of(const Edge& edge, Color mover) const {
  return {mover, point_of(options_.layout, size_, edge.action)};
}

bool GumbelTree::advance(int max_leaves) {
  if (nodes_.front().visits == 0) {
    begin_halving();
    path_.assign(1, 0);
  }
  backpropagate();  // Finishes the simulation that was waiting for the evaluator.
  leaf_count_ = 0;
  while (nodes_.front().visits <= options_.simulations) {
    const int edge = select_at_root(schedule_[nodes_.front().visits - 1]);
    if (descend(edge)) {
      if (max_leaves > 1) prefetch_leaves(max_leaves);
      return true;
    }
    backpropagate();
  }
  return false;
}

void GumbelTree::expand(const Leaf& leaf, std::span<const std::uint8_t> legal,
                        std::span<const float> logits, float value) {
  Node& node = nodes_[leaf.node];
  node.raw_value = value;
  node.has_value = true;
  std::vector<Edge>& edges = node.edges;
  edges.reserve(std::count(legal.begin(), legal.end(), 1));
  for (int action = 0; action < std::ssize(legal); ++action) {
    if (legal[action] != 0 && std::isfinite(logits[action])) {
      edges.push_back({action, logits[action]});
    }
  }
}

void GumbelTree::begin_halving() {
  const std::vector<Edge>& edges = nodes_.front().edges;
  const std::uint64_t key = key_of(key_of(options_.seed, root_.number), root_.game->moves().size());
  for (const Edge& edge : edges) {
    noise_.push_back(options_.noise * gumbel_noise(key_of(key, edge.action)));
  }
  const int moves = std::min(options_.considered, static_cast<int>(edges.size()));
  schedule_ = halving_schedule(moves, options_.simulations);
}

/// Sets `scores_` to logit + σ(completed Q), with the largest logit taken as 0.
void GumbelTree::score_moves(const Node& node) {
  double top_logit = -infinity;
  double top_tried_logit = -infinity;
  for (const Edge& edge : node.edges) {
    top_logit = std::max<double>(top_logit, edge.logit);
    if (visits(edge) > 0) top_tried_logit = std::max<double>(top_tried_logit, edge.logit);
  }

  int tried = 0;
  int most_visits = 0;
  double weights = 0;
  double weighted_q = 0;
  double low = infinity;
  double high = -infinity;
  for (const Edge& edge : node.edges) {
    if (visits(edge) == 0) continue;
    const double weight = std::exp(edge.logit - top_tried_logit);
    ++tried;
    most_visits = std::max(most_visits, visits(edge));
    weights += weight;
    weighted_q += weight * q(edge);
    low = std::min(low, q(edge));
    high = std::max(high, q(edge));
  }

  const double mean_q = tried == 0 ? 0 : weighted_q / weights;
  const double untried_q = (node.raw_value + (node.visits - 1) * mean_q) / node.visits;
  // As in mctx, an illegal action is an untried one, and so widens the range.
  if (tried <= size_.points()) {
    low = std::min(low, untried_q);
    high = std::max(high, untried_q);
  }

  const double scale =
      value_scale * (base_visits + most_visits) / std::max(high - low, least_range);
  scores_.clear();
  for (const Edge& edge : node.edges) {
    const double completed_q = visits(edge) > 0 ? q(edge) : untried_q;
    scores_.push_back(edge.logit - top_logit + scale * (completed_q - low));
  }
}

/// Among the edges with `visit_count` visits.
int GumbelTree::select_at_root(int visit_count) {
  const Node& root = nodes_.front();
  score_moves(root);
  for (std::size_t i = 0; i < scores_.size(); ++i) {
    scores_[i] = visits(root.edges[i]) == visit_count ? scores_[i] + noise_[i] : -infinity;
  }
  return static_cast<int>(std::max_element(scores_.begin(), scores_.end()) - scores_.begin());
}

/// The edge whose share of the visits lags furthest behind the improved policy.
int GumbelTree::select_below_root(const Node& node) {
  score_moves(node);
  softmax(scores_);
  for (std::size_t i = 0; i < scores_.size(); ++i) {
    scores_[i] -= static_cast<double>(visits(node.edges[i])) / node.visits;
  }
  return static_cast<int>(std::max_element(scores_.begin(), scores_.end()) - scores_.begin());
}

/// Sets `path_` to the way from an edge of the root down to an unvisited node, or to the end of the
/// game. True if that node needs the evaluator, and so has been added to the leaves.
bool GumbelTree::descend(int root_edge) {
  if (leaf_count_ == leaves_.size()) leaves_.push_back({*root_.game, 0});
  Game& game = leaves_[leaf_count_].game;
  game = *root_.game;  // Quicker than taking moves back, and it reuses the memory.
  path_.assign(1, 0);
  while (nodes_[path_.back()].visits > 0 && !game.is_over()) {
    Node& node = nodes_[path_.back()];
    Edge& edge = node.edges[path_.size() == 1 ? root_edge : select_below_root(node)];
    static_cast<void>(game.play(move_of(edge, game.to_move())));  // Edges are legal.
    if (edge.child == no_node) edge.child = static_cast<int>(nodes_.size());
    path_.push_back(edge.child);
    if (edge.child == std::ssize(nodes_)) nodes_.emplace_back();
  }
  Node& end = nodes_[path_.back()];
  if (end.has_value) return false;
  if (game.is_over()) {
    end.raw_value = final_value(game, root_);
    end.has_value = true;
    return false;
  }
  leaves_[leaf_count_++].node = path_.back();
  return true;
}

/// The next leaf under a move of the root depends on that move's subtree alone. So the leaves of
/// the moves that lead the rest of this round of halving can be evaluated now, and used when their
/// turn comes.
void GumbelTree::prefetch_leaves(int max_leaves) {
  const auto rest = std::span(schedule_).subspan(nodes_.front().visits - 1);
  const auto left_in_round = std::ranges::count(rest, rest.front());
  std::vector<int> edges;
  scores_[select_at_root(rest.front())] = -infinity;  // That move has its leaf already.
  while (std::ssize(edges) + 1 < std::min<std::ptrdiff_t>(left_in_round, max_leaves)) {
    const auto best = std::ranges::max_element(scores_);
    edges.push_back(static_cast<int>(best - scores_.begin()));
    *best = -infinity;
  }
  std::vector<int> chosen_path = path_;
  for (const int edge : edges) descend(edge);
  path_ = std::move(chosen_path);
}

void GumbelTree::backpropagate() {
  double value = nodes_[path_.back()].raw_value;
  for (auto index = path_.rbegin(); index != path_.rend(); ++index, value = -value) {
    nodes_[*index].value_sum += value;
    nodes_[*index].visits += 1;
  }
}

GumbelChoice GumbelTree::choice() {
  const Node& root = nodes_.front();
  const std::size_t actions = size_.points() + 1;
  GumbelChoice choice{.policy = std::vector<float>(actions),
                      .visits = std::vector<int>(actions),
                      .value = static_cast<float>(root.value_sum / root.visits)};
  score_moves(root);
  softmax(scores_);
  for (std::size_t i = 0; i < root.edges.size(); ++i) {
    choice.policy[root.edges[i].action] = static_cast<float>(scores_[i]);
    choice.visits[root.edges[i].action] = visits(root.edges[i]);
  }
  const int most_visits = *std::max_element(choice.visits.begin(), choice.visits.end());
  choice.move = move_of(root.edges[select_at_root(most_visits)], root_.game->to_move());
  return choice;
}

}  // namespace hoshi::detail::search
