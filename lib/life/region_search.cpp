#include "life/region_search.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/random.hpp"
#include "life/ownership.hpp"
#include "score/regions.hpp"

namespace hoshi::detail::life {
namespace {

constexpr int node_budget = 700;  // One search visits about this many nodes.
constexpr int max_plies = 60;
constexpr int unbounded = 1'000'000'000;

struct SearchState {
  Endgame position;
  Color to_move;
  PointSet pressed;  ///< Where the mover may be under threat.
  bool after_pass = false;
  bool is_second_move = false;  ///< The mover is completing a defence of two moves.

  std::optional<Threat> threat() const { return position.threat_to(to_move, pressed); }
};

/// A defence that takes two moves in a row stands for a protective move that was due earlier. The
/// penalty makes the search prefer the lines that need none.
struct SearchStep {
  SearchState next;
  std::optional<Point> move;
  int penalty = 0;
};

/// Offers the moves that save the threatened stones, the free ones first, until `visit` returns
/// true. It offers at most `most_inside` moves inside the mover's territory.
template <class Visit>
void for_each_defence(const SearchState& state, const Threat& threat, int most_inside,
                      Visit visit) {
  const Endgame& position = state.position;
  const Board& board = position.board;
  const Color color = state.to_move;
  const PointSet empty = board.empty_points();
  const PointSet attack{threat.move};
  const PointSet victims = scoring::flood(threat.victims, board.stones()[color]);
  const PointSet chains =
      victims | weak_stones(board, scoring::dilate(attack, board.stones()[color]), 3);
  const PointSet enemies =
      weak_stones(board, scoring::dilate(chains | attack, board.stones()[opponent(color)]), 3);
  const PointSet liberties = scoring::dilate(chains, empty) | attack;
  const PointSet captures = scoring::dilate(weak_stones(board, enemies, 1), empty);
  const ByColor<PointSet> territory = position.territory();
  const PointSet candidates =
      (scoring::dilate(liberties | enemies, empty) - territory[opponent(color)]) | captures;

  bool has_defence = false;
  PointSet untried = candidates;
  for (const PointSet& tier :
       {candidates - territory[color], attack, liberties, captures, candidates}) {
    const PointSet fresh = tier & untried;
    untried -= fresh;
    for (const Point point : fresh) {
      if (!position.is_legal(color, point)) continue;
      const Endgame next = position.after(color, point);
      if (next.threat_to(color, victims | PointSet{point})) continue;
      has_defence = true;
      if (next.threat_to(color, state.pressed - victims)) {
        if (visit(SearchStep{{next, color, state.pressed}, point, 1})) return;
      } else if (visit(SearchStep{{next, opponent(color), next.pressed_by(point)}, point}) ||
                 (territory[color].contains(point) && --most_inside == 0)) {
        return;
      }
    }
  }
  if (has_defence) return;

  for (const Point point : liberties) {
    if (state.is_second_move || !position.is_legal(color, point)) continue;
    const SearchState next{position.after(color, point), color, state.pressed | PointSet{point},
                           false, true};
    if (next.position.board.liberties(point) > 1 && visit(SearchStep{next, point, 1})) return;
  }
  constexpr int largest_penalty = 8;
  SearchState given_up = state;
  given_up.position.exempt |= victims;
  visit(SearchStep{given_up, std::nullopt, std::min(2 * victims.size(), largest_penalty)});
}

/// For move ordering: open ground, connections, cuts and the liberties of weak chains come first.
int urgency(const Board& board, Point point) {
  int sum = 0;
  Stones chains;
  for (const Point beside :
       scoring::dilate({point}, PointSet::all(board.size())) - PointSet{point}) {
    const std::optional<Color> stone = board.at(beside);
    if (!stone) {
      sum += 15;
    } else if (!chains[*stone].contains(beside)) {
      sum += 24 / board.liberties(beside) + (chains[*stone].empty() ? 0 : 8);
      chains[*stone] |= board.chain(beside);
    }
  }
  return sum;
}

/// Returns the step that fills `point`, unless it captures living stones or puts its own in danger.
std::optional<SearchStep> safe_fill(const Endgame& position, Color color, Point point) {
  if (!position.is_legal(color, point)) return std::nullopt;
  const Endgame next = position.after(color, point);
  const bool captures = next.living()[opponent(color)] != position.living()[opponent(color)];
  if (captures || next.board.liberties(point) == 1 || next.threat_to(color, {point}))
    return std::nullopt;
  // A chain that was short of liberties may now attack its neighbours.
  const PointSet joined =
      weak_stones(position.board, scoring::dilate({point}, position.board.stones()[color]), 2);
  const PointSet pressed =
      next.pressed_by(point) | scoring::dilate(joined, next.board.stones()[opponent(color)]);
  return SearchStep{{next, opponent(color), pressed}, point};
}

/// Fail-soft alpha-beta with a transposition table. It tries the first `width` moves of each node.
class RegionSearch {
 public:
  struct Solution {
    int value = 0;                   ///< For the side to move.
    std::optional<SearchStep> step;  ///< Empty at the end of the line.
  };

  RegionSearch(const PointSet& region, int width, int nodes)
      : region_(region), width_(width), nodes_left_(nodes) {}

  /// Iterative widening: the widest search that the budget completes.
  static std::pair<RegionSearch, Solution> widest(const SearchState& state,
                                                  const PointSet& region) {
    RegionSearch best(region, 1, 4 * node_budget);
    Solution solution = best.run(state);
    int nodes = best.nodes_left_ - 3 * node_budget;
    for (int width = 2; width <= std::max(region.size(), 3); width += width < 4 ? 1 : 3) {
      RegionSearch wider(region, width, nodes);
      const Solution found = wider.run(state);
      nodes = wider.nodes_left_;
      if (nodes < 0) break;
      best = std::move(wider);
      solution = found;
    }
    best.nodes_left_ = 2 * node_budget;  // The caller spends these on following the line.
    return {std::move(best), solution};
  }

  Solution run(const SearchState& state) {
    Solution solution;
    solution.value = search(state, -unbounded, unbounded, 0, &solution.step);
    return solution;
  }

 private:
  struct Bounds {
    int lower = -unbounded;
    int upper = unbounded;
  };

  /// Offers the steps until `visit` returns true. An empty one ends the line.
  template <class Visit>
  void for_each_step(const SearchState& state, Visit visit) const {
    if (const std::optional<Threat> threat = state.threat()) {
      return for_each_defence(state, *threat, std::min(width_, 3), visit);
    }
    const Endgame& position = state.position;
    const Color color = state.to_move;
    const ByColor<PointSet> territory = position.territory();
    const PointSet open =
        (region_ & position.board.empty_points()) - territory.black - territory.white;
    if (open.empty()) return;

    int offered = 0;
    const auto offer = [&](Point point) {
      const std::optional<SearchStep> step = safe_fill(position, color, point);
      if (!step) return false;
      ++offered;
      return visit(step) || offered == width_;
    };
    std::vector<std::pair<int, Point>> moves;
    for (const Point point : open) moves.emplace_back(-urgency(position.board, point), point);
    std::sort(moves.begin(), moves.end());
    if (std::any_of(moves.begin(), moves.end(),
                    [&](const auto& move) { return offer(move.second); }))
      return;
    if (offered == 0) {
      // A connection may have to come first.
      const PointSet weak =
          weak_stones(position.board, scoring::dilate(open, position.living()[color]), 3);
      const PointSet connections = scoring::dilate(weak, territory[color] - position.dead);
      if (std::any_of(connections.begin(), connections.end(), offer)) return;
    }
    if (offered > 0 && open.size() > 2) return;
    SearchStep pass{{position, opponent(color), {}, true}};
    pass.next.position.board.pass();
    visit(state.after_pass ? std::nullopt : std::optional(pass));
  }

  static std::uint64_t key_of(const SearchState& state) {
    const Board& board = state.position.board;
    const int flags =
        static_cast<int>(state.to_move) + 2 * state.after_pass + 4 * state.is_second_move;
    const int prisoners = board.prisoners(Color::black) - board.prisoners(Color::white);
    return mix(mix(board.hash() + flags) + prisoners) + state.position.exempt.size();
  }

  /// `best` is given at the root only.
  int search(const SearchState& state, int alpha, int beta, int ply,
             std::optional<SearchStep>* best = nullptr) {
    const Color color = state.to_move;
    Effort& effort = *state.position.effort;
    --effort.moves_left;
    if (--nodes_left_ < 0 || effort.is_spent() || ply > max_plies)
      return state.position.lead(color);
    const std::uint64_t key = key_of(state);
    if (const Bounds known = table_[key]; best == nullptr) {
      if (known.lower >= beta || known.lower == known.upper) return known.lower;
      if (known.upper <= alpha) return known.upper;
    }

    int value = -unbounded;
    for_each_step(state, [&](const std::optional<SearchStep>& step) {
      const int floor = std::max(alpha, value);
      const int result =
          !step ? state.position.lead(color)
          : step->next.to_move == color
              ? search(step->next, floor + step->penalty, beta + step->penalty, ply + 1) -
                    step->penalty
              : -search(step->next, -beta, -floor, ply + 1);
      if (result > value && best != nullptr) *best = step;
      value = std::max(value, result);
      return value >= beta;
    });
    if (value == -unbounded) value = state.position.lead(color);
    Bounds& bounds = table_[key];
    if (value > alpha) bounds.lower = value;
    if (value < beta) bounds.upper = value;
    return value;
  }

  PointSet region_;
  int width_;
  int nodes_left_;
  std::unordered_map<std::uint64_t, Bounds> table_;
};

}  // namespace

RegionLine best_line(const Endgame& position, const PointSet& region, Color first) {
  auto [search, solution] = RegionSearch::widest({position, first}, region);
  RegionLine line{sign(first) * solution.value, solution.step && solution.step->next.threat()};
  Color color = first;
  for (int ply = 0; solution.step && ply < max_plies; ++ply) {
    const SearchStep step = *solution.step;
    if (step.move) line.moves.push_back({color, step.move});
    color = step.next.to_move;
    solution = search.run(step.next);
  }
  return line;
}

std::optional<Point> best_defence(const Endgame& position, const PointSet& region, Color color,
                                  const PointSet& focus) {
  const std::optional<SearchStep> step =
      RegionSearch::widest({position, color, focus}, region).second.step;
  return step ? step->move : std::nullopt;
}

}  // namespace hoshi::detail::life
