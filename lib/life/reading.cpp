#include "life/reading.hpp"

#include <vector>

#include "life/playouts/policy.hpp"
#include "life/playouts/rave_tree.hpp"

namespace hoshi::detail::life {
namespace {

constexpr int ko_threats = 2;
constexpr int visits_to_expand = 2;
constexpr RaveTree::Tuning tuning{.rave_weight = 30, .exploration = 0.1F};
constexpr float prior_weight = 4;  // What the policy's opinion of a move is worth, in visits.

struct Turn {
  Color color;
  std::uint64_t hash_before;
};

class LifeDeathSearch {
 public:
  LifeDeathSearch(const Board& board, const LocalProblem& problem, Color first, Random& random)
      : start_(board, problem.region),
        position_(start_),
        targets_(problem.targets),
        random_(random),
        tree_(first, tuning) {
    start_.grant_ko_threats(opponent(first), ko_threats);
  }

  /// Goes down the tree, plays out, and backpropagates. Returns the number of moves.
  int simulate() {
    const bool over = descend();
    const PlayedOut played = over ? PlayedOut() : play_out(position_, tree_.to_move(), random_);
    const int moves = played.moves + tree_.depth() + 1;
    const double for_black =
        survival(Color::black, targets_, [&](Point stone) { return sign(position_.owner(stone)); });
    tree_.backpropagate(static_cast<float>(for_black), played.first);
    return moves;
  }

  const PatternBoard& last_end() const { return position_; }

 private:
  /// Returns whether two passes ended the game inside the tree.
  bool descend() {
    position_ = start_;
    turns_.clear();
    for (int passes = 0; passes < 2;) {
      const Color color = tree_.to_move();
      if (tree_.leaf().child_count == 0) {
        if (tree_.depth() > 0 && tree_.leaf().visits < visits_to_expand) return false;
        expand(color);
      }
      if (const std::optional<Point> move = tree_.descend()) {
        turns_.push_back({color, position_.board().hash()});
        position_.play_unchecked(color, *move);
        passes = 0;
      } else {
        passes += position_.board().ko_point(color) ? 0 : 1;
        position_.pass();
      }
    }
    return true;
  }

  /// Whether a move closes a cycle that costs the mover stones, like sending two and returning one.
  /// Were that allowed, the side that cannot break a seki would go round and round, down to where
  /// the other's answers are only guesses.
  bool repeats_at_a_loss(Color color, Point point) const {
    const std::uint64_t after = position_.board().hash_after_unchecked(color, point);
    int extra_stones = 1;
    for (auto turn = turns_.rbegin(); turn != turns_.rend(); ++turn) {
      extra_stones += turn->color == color ? 1 : -1;
      if (turn->hash_before == after) return extra_stones > 0;
    }
    return false;
  }

  void expand(Color color) {
    // Every move starts as good as the position, but for what the policy thinks of it.
    const float even = tree_.depth() == 0 ? 0.5F : 1 - tree_.leaf().mc.value();
    moves_.clear();
    const auto add = [&](std::optional<Point> move, float bonus) {
      moves_.push_back({.move = move, .amaf = {prior_weight * (even + bonus), prior_weight}});
    };
    const std::optional<Point> favourite = choose_move(position_, color, random_);
    add(std::nullopt, favourite ? -0.2F : 0.5F);
    for (const Point point : position_.empty_points()) {
      if (position_.board().check(color, point) != Verdict::legal) continue;
      if (position_.around(point).is_eye_of(color) || repeats_at_a_loss(color, point)) continue;
      add(point, point == favourite ? 0.5F : is_sensible(position_, color, point) ? 0.1F : -0.3F);
    }
    tree_.expand(moves_);
  }

  PatternBoard start_;
  PatternBoard position_;
  PointSet targets_;
  Random& random_;
  RaveTree tree_;
  std::vector<RaveTree::Node> moves_;
  std::vector<Turn> turns_;  // The stones on the path.
};

}  // namespace

Ownership search_ownership(const Board& board, const LocalProblem& problem, Color first, int moves,
                           Random& random) {
  LifeDeathSearch search(board, problem, first, random);
  // Copying the position and choosing in the tree take about as long as this many moves.
  constexpr int overhead = 4;
  int spent = 0;
  while (spent < moves * 2 / 3) spent += search.simulate() + overhead;

  // By now both sides have found their best moves, if they ever will.
  Ownership ownership(board.size());
  do {
    spent += search.simulate() + overhead;
    ownership.add(search.last_end(), problem.region);
  } while (spent < moves);
  return ownership;
}

}  // namespace hoshi::detail::life
