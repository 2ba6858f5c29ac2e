#include "search/gumbel_tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>
#include <utility>

#include "batch/kernel_layout.hpp"
#include "board/kernel_bridge.hpp"
#include "core/random.hpp"
#include "hoshi/outcome.hpp"
#include "hoshi/score.hpp"
#include "score/counting_rules.hpp"

namespace hoshi::detail::search {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

double gumbel_noise(std::uint64_t word) {
  const double uniform = (static_cast<double>(word >> 12) + 0.5) * 0x1p-52;  // Never 0 or 1.
  return -std::log(-std::log(uniform));
}

/// Returns, for each simulation, the visits that the root's move to be tried has had so far.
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

/// Returns the first action with the largest logit.
int best_action(std::span<const float> logits) {
  std::array<float, 8> tops;  // Separate maxima, which do not wait for each other.
  tops.fill(-infinity);
  std::size_t action = 0;
  for (; action + tops.size() <= logits.size(); action += tops.size()) {
    for (std::size_t i = 0; i < tops.size(); ++i) tops[i] = std::max(tops[i], logits[action + i]);
  }
  for (; action < logits.size(); ++action) tops[0] = std::max(tops[0], logits[action]);
  return static_cast<int>(std::ranges::find(logits, std::ranges::max(tops)) - logits.begin());
}

}  // namespace

/// Scores the moves of one node by logit + σ(completed Q), with the largest logit taken as 0.
class GumbelTree::Scorer {
 public:
  /// Differences of Q are never stretched as if their range were below `least_range`.
  Scorer(const Node& node, int visits, double least_range) : top_logit_(node.top_logit) {
    std::size_t tried = 0;
    int most_visits = 0;
    double weights = 0;
    double weighted_q = 0;
    double high = -infinity;
    for (const Edge& edge : node.edges) {
      if (edge.visits == 0) continue;
      ++tried;
      most_visits = std::max(most_visits, edge.visits);
      weights += edge.prior;
      weighted_q += edge.prior * edge.q;
      low_ = std::min(low_, edge.q);
      high = std::max(high, edge.q);
    }
    const double mean_q = tried == 0 ? 0 : weighted_q / weights;
    untried_q_ = (node.worth->utility + (visits - 1) * mean_q) / visits;
    // As in mctx, an illegal action is an untried one, and so widens the range.
    if (tried < node.logits.size()) {
      low_ = std::min(low_, untried_q_);
      high = std::max(high, untried_q_);
    }
    scale_ = value_scale * (base_visits + most_visits) / std::max(high - low_, least_range);
  }

  double of_untried(float logit) const { return score(logit, untried_q_); }
  double of(const Edge& edge) const {
    return score(edge.logit, edge.visits > 0 ? edge.q : untried_q_);
  }
  /// Returns the best score among the edges and one untried move.
  double best(std::span<const Edge> edges, float untried_logit) const {
    double best = of_untried(untried_logit);
    for (const Edge& edge : edges) best = std::max(best, of(edge));
    return best;
  }

 private:
  // σ rescales Q to [0, 1], and multiplies it by `value_scale` × (`base_visits` + the most visits).
  static constexpr double value_scale = 0.1;
  static constexpr int base_visits = 50;

  double score(float logit, double q) const { return logit - top_logit_ + scale_ * (q - low_); }

  double top_logit_;
  double low_ = infinity;
  double untried_q_;
  double scale_;
};

GumbelTree::GumbelTree(Root root, GumbelOptions options)
    : root_(std::move(root)),
      size_(root_.terms.size),
      options_(std::move(options)),
      kernels_{*board::best_kernels().stepping,
               batch::step_settings(size_, root_.terms.rules, Layout::hoshi), root_.terms.rules},
      leaves_{0} {
  nodes_.reserve(options_.simulations + 2);
  nodes_.push_back({root_.position});
}

batch::KatagoInputs GumbelTree::katago_inputs(std::size_t index) {
  ladders_.resize(nodes_.size());
  const auto ladders_of = [&](int node) { return node == no_node ? nullptr : &ladders_[node]; };
  const int parent = nodes_[leaves_[index]].parent;
  const batch::KatagoInputs inputs = batch::katago_inputs(
      leaf(index), root_.terms,
      {ladders_of(parent), ladders_of(parent == no_node ? no_node : nodes_[parent].parent)});
  ladders_[leaves_[index]] = inputs.ladders();
  return inputs;
}

std::optional<double> GumbelTree::lead() const {
  if (!root_lead_) return std::nullopt;
  return root_.position->to_move() == Color::black ? *root_lead_ : -*root_lead_;
}

void GumbelTree::expand(std::size_t leaf, Answer answer) {
  const int index = leaves_[leaf];
  Node& node = nodes_[index];
  const Color mover = node.position->to_move();
  if (index == 0 && answer.score)
    root_lead_ = mover == Color::black ? *answer.score : -*answer.score;
  std::vector<float> ownership(answer.ownership.size());  // In reading order.
  for (int i = 0; i < std::ssize(ownership); ++i)
    ownership[i] = answer.ownership[action_of(options_.layout, size_, size_.point(i))];
  if (index == 0 && !ownership.empty()) {
    board_ = *Board::from_stones(size_, node.position->ending(size_).stones);
    count_.emplace(*board_, mover, ownership);
    is_settled_ = count_->is_settled() && node.position->position().ko == kernels::no_point;
    if (!options_.capture_dead && scoring::removes_dead_stones(root_.terms.rules))
      dead_ = count_->dead();
  }
  if (index == pass_child_)
    is_settled_ = !ownership.empty() && count_->agrees_with(ownership, mover);
  node.logits = std::move(answer.logits);
  if (index == 0 && !root_.excluded.empty()) {
    for (const Point point : root_.excluded& PointSet::all(size_))
      node.logits[action_of(options_.layout, size_, point)] = -infinity;
    if (node.logits[best_action(node.logits)] == -infinity) node.logits.back() = 0;
  }
  node.worth = worth_of(answer.value, answer.score, mover);
  if (count_ && node.position->passes() == 1) favor_a_winning_pass(node);
}

/// The score counts by how far it is from the root's, so that a point matters even in a won game.
GumbelTree::Worth GumbelTree::worth_of(double value, std::optional<double> score,
                                       Color mover) const {
  if (!score || !root_lead_) return {value, value};
  const auto& [size, rules, komi, handicap, backend] = root_.terms;
  // Komi can be so large that the whole board does not make up for it.
  const double bonus = komi.points() + compensation_points(rules.compensation, handicap);
  if (rules.counting == Counting::area &&
      std::abs(bonus) > size.points() + (rules.button ? 0.5 : 0))
    value = outcome_of(rules, handicap, -bonus).value_for(mover);

  constexpr double weight = 0.6;
  const double gain = *score - (mover == Color::black ? *root_lead_ : -*root_lead_);
  const double scale = 0.6 * std::sqrt(size.points());
  return {value, value + weight * 2 * std::numbers::inv_pi * std::atan(gain / scale)};
}

GumbelTree::Worth GumbelTree::final_worth(const batch::BatchNode& position, Color viewer) const {
  const auto& [size, rules, komi, handicap, backend] = root_.terms;
  Ending ending = position.ending(size);
  if (!dead_.empty()) {
    // A dead stone that has been captured leaves its point to a living one.
    const Stones& before = board_->stones();
    ending.dead =
        dead_ & ((before.black & ending.stones.black) | (before.white & ending.stones.white));
  }
  const double margin = score(ending, {rules, komi, handicap})->margin;
  return worth_of(outcome_of(rules, handicap, margin).value_for(viewer),
                  viewer == Color::black ? margin : -margin, viewer);
}

/// Where a pass would end the game about as well as playing on, it is tried first.
void GumbelTree::favor_a_winning_pass(Node& node) const {
  constexpr double tolerance = 0.05;
  const batch::BatchNode after(kernels_, node.position, std::nullopt);
  if (!after.is_over()) return;
  const Worth ended = final_worth(after, node.position->to_move());
  if (ended.utility < node.worth->utility - tolerance) return;
  node.logits.back() = node.logits[best_action(node.logits)] + 1;
  if (ended.utility > node.worth->utility) node.worth = ended;
}

/// Narrows the root's moves at the end of a game. Returns false if it must first see whether the
/// board stays settled when the opponent moves first, for which it has added a leaf.
bool GumbelTree::plan_passing() {
  const int pass = size_.points();
  if (is_settled_ && pass_child_ == no_node) {
    pass_child_ = add_child(0, pass);
    if (!nodes_[pass_child_].worth) {
      leaves_ = {pass_child_};
      return false;
    }
  }
  const std::span<float> logits = nodes_.front().logits;
  const Color other = opponent(root_.position->to_move());
  std::vector<int> captures;
  for (PointSet rest = (count_->dead() - dead_) & board_->stones()[other]; !rest.empty();
       rest -= board_->chain(*rest.begin())) {
    for (const Point liberty : board_->liberty_points(*rest.begin())) {
      const int action = action_of(options_.layout, size_, liberty);
      if (logits[action] != -infinity) captures.push_back(action);
    }
  }
  if (captures.empty() && !is_settled_) return true;
  // A policy that would pass has no idea which stone to play instead.
  const bool is_narrowed = is_settled_ || best_action(logits) == pass;
  if (!captures.empty()) logits[pass] = -infinity;
  for (int action = 0; is_narrowed && action < pass; ++action) {
    if (std::ranges::count(captures, action) == 0) logits[action] = -infinity;
  }
  return true;
}

void GumbelTree::advance(int max_leaves) {
  if (visits_ == 0) {
    if (count_ && !plan_passing()) return;
    begin_halving();
  }
  leaves_.clear();
  // The first round of the loop finishes the simulation that was waiting for the evaluator.
  for (backpropagate(); visits_ <= options_.simulations; backpropagate()) {
    const int edge = select_at_root(schedule_[visits_ - 1]);
    if (!descend(edge)) continue;
    if (max_leaves > 1) prefetch_leaves(edge, max_leaves);
    return;
  }
}

/// Gives the root an edge for each of the `considered` best moves by noise + logit.
void GumbelTree::begin_halving() {
  Node& root = nodes_.front();
  root.top_logit = root.logits[best_action(root.logits)];
  const std::uint64_t key =
      key_of(key_of(options_.seed, root_.number), root_.position->move_count());
  struct Candidate {
    double score;
    double noise;
    int action;
  };
  std::vector<Candidate> moves;
  moves.reserve(root.logits.size());
  for (int action = 0; action < std::ssize(root.logits); ++action) {
    if (root.logits[action] == -infinity) continue;
    const double noise =
        options_.noise > 0 ? options_.noise * gumbel_noise(key_of(key, action)) : 0;
    moves.push_back({double{root.logits[action]} - root.top_logit + noise, noise, action});
  }
  const int count = std::min(options_.considered, static_cast<int>(moves.size()));
  std::partial_sort(moves.begin(), moves.begin() + count, moves.end(), [](auto& a, auto& b) {
    return a.score > b.score || (a.score == b.score && a.action < b.action);
  });
  root.edges.reserve(count);
  for (int i = 0; i < count; ++i) add_edge(root, moves[i].action, moves[i].noise);
  if (root.edges.back().action == size_.points()) root.edges.back().child = pass_child_;
  schedule_ = halving_schedule(count, options_.simulations);
}

/// Returns the index of the new edge.
int GumbelTree::add_edge(Node& node, int action, double noise) {
  constexpr double least_log_prior = -600;  // As in mctx, a prior never underflows to 0.
  const float logit = std::exchange(node.logits[action], -infinity);
  const double prior = std::exp(std::max(double{logit} - node.top_logit, least_log_prior));
  const auto edge =
      node.edges.insert(std::ranges::lower_bound(node.edges, action, {}, &Edge::action),
                        {action, logit, prior, noise});
  return static_cast<int>(edge - node.edges.begin());
}

/// Returns the best of the root's edges that have `visit_count` visits and are not `excluded`.
int GumbelTree::select_at_root(int visit_count, std::span<const int> excluded) const {
  const std::vector<Edge>& edges = nodes_.front().edges;
  const Scorer scorer(nodes_.front(), visits_, least_range());
  int best = 0;
  double best_score = -infinity;
  for (int i = 0; i < std::ssize(edges); ++i) {
    if (edges[i].visits != visit_count || std::ranges::count(excluded, i) > 0) continue;
    if (const double score = scorer.of(edges[i]) + edges[i].noise; score > best_score) {
      best = i;
      best_score = score;
    }
  }
  return best;
}

/// Returns the edge of the move whose share of the visits lags furthest behind the improved policy.
int GumbelTree::select_below_root(Node& node, int visits) {
  if (node.edges.empty()) {
    const int action = best_action(node.logits);
    node.top_logit = node.logits[action];
    node.edges.reserve(3);
    return add_edge(node, action);
  }
  // An edge without a visit is the choice that prefetch_leaves() made for this simulation.
  const auto prefetched = std::ranges::find(node.edges, 0, &Edge::visits);
  if (prefetched != node.edges.end()) return static_cast<int>(prefetched - node.edges.begin());

  const int new_action = best_action(node.logits);
  const float new_logit = node.logits[new_action];
  const Scorer scorer(node, visits, least_range());
  const double top = scorer.best(node.edges, new_logit);
  const double new_weight = std::exp(scorer.of_untried(new_logit) - top);
  double tried_weight = 0;
  weights_.clear();
  for (const Edge& edge : node.edges)
    tried_weight += weights_.emplace_back(std::exp(scorer.of(edge) - top));

  // Returns the action to take if the untried moves together weigh `share` times the best of them.
  // The lower action wins a tie.
  const auto action_at = [&](double share) {
    const double sum = tried_weight + share * new_weight;
    std::pair best(new_logit == -infinity ? -1 : new_weight / sum, -new_action);
    for (std::size_t i = 0; i < node.edges.size(); ++i) {
      const Edge& edge = node.edges[i];
      best = std::max(best, {weights_[i] / sum - 1.0 * edge.visits / visits, -edge.action});
    }
    return -best.second;
  };
  // Each lag is linear in 1 / sum, so an action that wins at both extremes of the share wins
  // between them too. The share is therefore summed only if the extremes disagree.
  int action = action_at(1);
  if (action != action_at(static_cast<double>(node.logits.size()))) {
    double share = 0;
    for (const double logit : node.logits) {
      if (logit != -infinity) share += std::exp(logit - new_logit);
    }
    action = action_at(share);
  }
  const auto tried = std::ranges::find(node.edges, action, &Edge::action);
  if (tried == node.edges.end()) return add_edge(node, action);
  return static_cast<int>(tried - node.edges.begin());
}

/// Sets `path_` to the way from an edge of the root down to an unvisited node, or to the end of the
/// game. Returns whether that node needs the evaluator, and so has been added to the leaves.
bool GumbelTree::descend(int root_edge) {
  path_.clear();
  for (int parent = 0, index = root_edge;;) {
    Edge& edge = *path_.emplace_back(&nodes_[parent].edges[index]);
    if (edge.child == no_node) edge.child = add_child(parent, edge.action);
    Node& child = nodes_[edge.child];
    if (!child.worth) {
      leaves_.push_back(edge.child);
      return true;
    }
    if (edge.visits == 0 || child.logits.empty()) return false;
    parent = edge.child;
    index = select_below_root(child, edge.visits);
  }
}

/// Returns the index of the new node.
int GumbelTree::add_child(int parent, int action) {
  auto position = std::make_shared<const batch::BatchNode>(
      kernels_, nodes_[parent].position, point_of(options_.layout, size_, action));
  std::optional<Worth> worth;
  if (position->is_over()) worth = final_worth(*position, position->to_move());
  nodes_.push_back({.position = std::move(position), .parent = parent, .worth = worth});
  return static_cast<int>(nodes_.size()) - 1;
}

/// The next leaf under a move of the root depends on that move's subtree alone. So the leaves of
/// the moves that lead the rest of this round of halving can be evaluated now, and used when their
/// turn comes.
void GumbelTree::prefetch_leaves(int first_edge, int max_leaves) {
  const auto rest = std::span(schedule_).subspan(visits_ - 1);
  const auto count = std::min<std::ptrdiff_t>(
      std::ranges::upper_bound(rest, rest.front()) - rest.begin(), max_leaves);
  std::vector<Edge*> waiting_path = std::move(path_);
  for (std::vector taken{first_edge}; std::ssize(taken) < count;) {
    descend(taken.emplace_back(select_at_root(rest.front(), taken)));
  }
  path_ = std::move(waiting_path);
}

void GumbelTree::backpropagate() {
  double utility = nodes_[path_.empty() ? 0 : path_.back()->child].worth->utility;
  for (auto edge = path_.rbegin(); edge != path_.rend(); ++edge) {
    utility = -utility;
    (*edge)->utility_sum += utility;
    (*edge)->visits += 1;
    (*edge)->q = (*edge)->utility_sum / (*edge)->visits;
  }
  visits_ += 1;
}

/// The mean over the visits would count the bad moves that a search must try. This is a soft
/// minimax instead: each move weighs its prior times e to the power of 16 times its value. The best
/// untried move stands for all of them, at the node's own value.
double GumbelTree::searched_value(const Node& node) const {
  if (node.edges.empty()) return node.worth->value;
  double sum = 0;
  double weights = 0;
  const auto add = [&](double prior, double value) {
    const double weight = prior * std::exp(16 * value);
    sum += weight * value;
    weights += weight;
  };
  double untried_prior = std::exp(double{node.logits[best_action(node.logits)]} - node.top_logit);
  for (const Edge& edge : node.edges) {
    if (edge.visits == 0) untried_prior = std::max(untried_prior, edge.prior);
    if (edge.visits > 0) add(edge.prior, -searched_value(nodes_[edge.child]));
  }
  add(untried_prior, node.worth->value);
  return sum / weights;
}

GumbelChoice GumbelTree::choice(Layout layout) const {
  const Node& root = nodes_.front();
  const std::size_t actions = root.logits.size();
  const Scorer scorer(root, visits_, least_range());
  const double top = scorer.best(root.edges, root.logits[best_action(root.logits)]);
  GumbelChoice choice{.policy = std::vector<float>(actions),
                      .visits = std::vector<int>(actions),
                      .value = static_cast<float>(searched_value(root))};
  choice.interrupted = !leaves_.empty();
  const auto place_of = [&](int action) {
    return layout == options_.layout
               ? action
               : action_of(layout, size_, point_of(options_.layout, size_, action));
  };
  std::vector<double> weights(actions);
  for (std::size_t action = 0; action < actions; ++action) {
    if (root.logits[action] == -infinity) continue;
    weights[action] = std::exp(scorer.of_untried(root.logits[action]) - top);
  }
  int most_visits = 0;
  for (const Edge& edge : root.edges) {
    weights[edge.action] = std::exp(scorer.of(edge) - top);
    choice.visits[place_of(edge.action)] = edge.visits;
    most_visits = std::max(most_visits, edge.visits);
  }
  const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (int action = 0; action < std::ssize(weights); ++action)
    choice.policy[place_of(action)] = static_cast<float>(weights[action] / sum);
  choice.move = {root.position->to_move(),
                 point_of(options_.layout, size_, root.edges[select_at_root(most_visits)].action)};
  return choice;
}

}  // namespace hoshi::detail::search
