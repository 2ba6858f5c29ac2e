#include "life/cramped_fight.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "core/random.hpp"
#include "score/regions.hpp"

namespace hoshi::detail::life {
namespace {

/// A larger chain cannot be a killing shape, so nobody plays where it stood once it is captured.
constexpr int largest_nakade = 6;
constexpr int all_stones = max_side * max_side;
/// How much deeper than is enough the search goes if it can, to see what follows a capture.
constexpr int extra_depth = 6;
constexpr int ko_threats = 2;
constexpr int most_empty_points = 10;
constexpr int fight_budget = 6000;  // In nodes.

/// Alpha-beta with iterative deepening. A side's value is the stones of the start that it has
/// captured, less those that it has lost.
class FightSearch {
 public:
  FightSearch(const Board& board, const PointSet& region, Color first)
      : start_(board), first_(first), playable_(region) {
    for (const Color color : {Color::black, Color::white}) {
      for (const PointSet& stones : scoring::connected_components(board.stones()[color] & region)) {
        stakes_.push_back({stones, *stones.begin(), color, stones.size()});
        if (stones.size() > largest_nakade) playable_ -= stones;
      }
    }
  }

  std::optional<PointSet> run() {
    const int empty = (playable_ & start_.empty_points()).size();
    if (empty > most_empty_points || stakes_.size() > most_stakes) return std::nullopt;
    // At this depth one side can fill every point while the other passes, and be answered.
    const int enough = 2 * empty + 4;
    std::optional<Stakes> lost;
    LineEnd found{};
    for (int depth = 4; !found.is_final && depth <= enough + extra_depth; depth += 3) {
      // The value seldom changes with the depth, and a narrow window confirms it quickly.
      const int guess = found.value;
      found = search({start_, first_}, depth, guess - 1, guess + 1);
      if (found.value != guess) found = search({start_, first_}, depth, -all_stones, all_stones);
      if (nodes_ > fight_budget) break;
      // Nobody need start an even trade.
      if (depth >= enough || found.is_final) lost = found.value == 0 ? 0 : found.lost;
    }
    return lost ? std::optional(without_sacrifices(*lost)) : std::nullopt;
  }

 private:
  using Stakes = std::uint32_t;  // A bit for each of `stakes_`.
  static constexpr std::size_t most_stakes = 32;

  struct Stake {
    PointSet stones;
    Point stone;
    Color color;
    int size;
  };

  struct Node {
    Board board;
    Color to_move;
    Stakes lost = 0;
    int passes = 0;
    int threats_used = 0;
  };

  struct LineEnd {
    int value;
    Stakes lost;
    bool is_final;  // No line was cut short.
  };

  struct Known {
    LineEnd result{};
    int depth = -1;
    bool is_lower_bound = false;
    bool is_upper_bound = false;
    std::optional<Point> best;

    bool answers(int wanted_depth, int alpha, int beta) const {
      return (depth >= wanted_depth || result.is_final) &&
             (!is_lower_bound || result.value >= beta) &&
             (!is_upper_bound || result.value <= alpha);
    }
  };

  /// Returns the node after a stone, if it is legal and not in the mover's own eye.
  std::optional<Node> after(const Node& node, Point point) const {
    const Color color = node.to_move;
    const Verdict verdict = node.board.check(color, point);
    const bool uses_threat =
        verdict == Verdict::ko && color != first_ && node.threats_used < ko_threats;
    if ((verdict != Verdict::legal && !uses_threat) || node.board.is_eye(color, point))
      return std::nullopt;
    std::optional<Node> next(std::in_place, Node{node.board, opponent(color), node.lost, 0,
                                                 node.threats_used + (uses_threat ? 1 : 0)});
    next->board.play_unchecked(color, point);
    for (std::size_t i = 0; i < stakes_.size(); ++i) {
      if (!next->board.at(stakes_[i].stone)) next->lost |= Stakes{1} << i;
    }
    return next;
  }

  /// What the mover has gained, and may still gain or lose within `depth` moves.
  struct Prospects {
    LineEnd now;
    int least;
    int most;
    PointSet ataris;
    PointSet enemy_liberties;
  };

  Prospects prospects_of(const Node& node, int depth) const {
    Prospects found{.now = {0, node.lost, true}};
    ByColor<int> at_risk{};
    for (std::size_t i = 0; i < stakes_.size(); ++i) {
      const Stake& stake = stakes_[i];
      const bool is_own = stake.color == node.to_move;
      if ((node.lost >> i & 1) != 0) {
        found.now.value += is_own ? -stake.size : stake.size;
        continue;
      }
      const PointSet liberties = node.board.liberty_points(stake.stone);
      if (!(liberties - playable_).empty()) continue;
      const int count = node.board.liberties(stake.stone);
      if (2 * count > depth + (is_own ? 0 : 1)) {
        found.now.is_final = false;
        continue;
      }
      at_risk[stake.color] += stake.size;
      if (!is_own) found.enemy_liberties |= liberties;
      if (count == 1) found.ataris |= liberties;
    }
    found.least = found.now.value - at_risk[node.to_move];
    found.most = found.now.value + at_risk[opponent(node.to_move)];
    return found;
  }

  static std::uint64_t key_of(const Node& node) {
    const std::optional<Point> ko = node.board.ko_point(node.to_move);
    const int flags = static_cast<int>(node.to_move) + 2 * node.passes + 4 * node.threats_used +
                      (ko ? 16 * (1 + node.board.size().index(*ko)) : 0);
    return mix(mix(node.board.hash() + flags) + node.lost);
  }

  /// Offers the moves, the likeliest first, until `refutes` returns true.
  template <class Refutes>
  bool any_move(const Node& node, const Prospects& prospects, std::optional<Point> best_before,
                bool is_content, Refutes refutes) const {
    PointSet untried = playable_ & node.board.empty_points();
    const auto any_of = [&](const PointSet& moves) {
      const PointSet fresh = moves & untried;
      untried -= fresh;
      return std::any_of(fresh.begin(), fresh.end(), [&](Point point) {
        const std::optional<Node> next = after(node, point);
        return next && refutes(*next, point);
      });
    };
    const auto pass = [&] {
      // A player who waits for a ko's ban to lapse has not agreed to stop.
      const int passes = node.board.ko_point(node.to_move) ? 0 : node.passes + 1;
      Node next{node.board, opponent(node.to_move), node.lost, passes, node.threats_used};
      next.board.pass();
      return refutes(next, std::nullopt);
    };
    return (best_before && any_of({*best_before})) || any_of(prospects.ataris) ||
           (is_content && pass()) || any_of(prospects.enemy_liberties) || (!is_content && pass()) ||
           any_of(untried);
  }

  LineEnd search(const Node& node, int depth, int alpha, int beta) {
    const Prospects prospects = prospects_of(node, depth);
    const LineEnd& now = prospects.now;
    if (node.passes == 2) return {now.value, node.lost, true};
    if (prospects.least == prospects.most) return now;
    if (prospects.most <= alpha) return {prospects.most, node.lost, now.is_final};
    if (prospects.least >= beta) return {prospects.least, node.lost, now.is_final};
    if (++nodes_ > fight_budget) return {now.value, node.lost, false};
    Known& known = table_[key_of(node)];
    if (known.answers(depth, alpha, beta)) return known.result;

    LineEnd best{prospects.least - 1, node.lost, true};
    std::optional<Point> best_move;
    bool all_final = now.is_final;
    any_move(node, prospects, known.best, now.value >= beta,
             [&](const Node& next, std::optional<Point> move) {
               const LineEnd found = search(next, depth - 1, -beta, -std::max(alpha, best.value));
               all_final &= found.is_final;
               if (-found.value > best.value) {
                 best = {-found.value, found.lost, found.is_final};
                 best_move = move;
               }
               return best.value >= std::min(beta, prospects.most);
             });
    if (best.value < beta) best.is_final = all_final;
    known = {best, depth, best.value >= beta, best.value <= alpha, best_move};
    return best;
  }

  /// Stones that were given up to capture a larger chain beside them stand in their own area.
  PointSet without_sacrifices(Stakes lost) const {
    Stones captured;
    for (std::size_t i = 0; i < stakes_.size(); ++i) {
      if ((lost >> i & 1) != 0) captured[stakes_[i].color] |= stakes_[i].stones;
    }
    PointSet dead;
    for (const Stake& stake : stakes_) {
      const PointSet neighbours = scoring::flood(stake.stones, captured[opponent(stake.color)]);
      if (neighbours.size() <= stake.size) dead |= stake.stones & captured[stake.color];
    }
    return dead;
  }

  const Board& start_;
  Color first_;
  PointSet playable_;
  std::vector<Stake> stakes_;
  std::unordered_map<std::uint64_t, Known> table_;
  int nodes_ = 0;
};

}  // namespace

std::optional<PointSet> solve_fight(const Board& board, const PointSet& region, Color first) {
  return FightSearch(board, region, first).run();
}

}  // namespace hoshi::detail::life
