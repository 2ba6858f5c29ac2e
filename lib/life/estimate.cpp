// estimate_life(): Benson, playouts, then a search of each local problem. See
// docs/reference/dead-stones.md.
#include <algorithm>
#include <vector>

#include "hoshi/life.hpp"
#include "life/bent_four.hpp"
#include "life/borders.hpp"
#include "life/playouts/policy.hpp"
#include "life/reading.hpp"
#include "life/resolve_unsettled.hpp"
#include "score/regions.hpp"

namespace hoshi {
namespace detail::life {
namespace {

// Effort is counted in moves, not in time, so that the answer depends on the seed alone.
constexpr int total_moves = 56'000;
struct Effort {
  int playouts;
  int moves;
};
constexpr Effort first_pass{128, 30'000};
constexpr Effort second_pass{512, 42'000};
/// The search learns nothing that playouts do not in a region with more empty points.
constexpr int largest_region = 40;
constexpr int largest_seki = 6;  // This too is a number of empty points.

// Survival, in playouts or in the search, runs from 0 for never to 1 for always.
constexpr double hopeless = 0.02;
constexpr double plainly_dead = 0.12;
constexpr double plainly_alive = 0.8;
constexpr double read_dead = 0.3;
constexpr double read_alive = 0.6;
constexpr double worth_of_a_ko = 0.3;

/// The status of a chain by its survival when its side moves first, and second with ko threats.
Chain::Status status_of(double moving_first, double moving_second) {
  if (std::max(moving_first, moving_second) < read_dead) return Chain::Status::dead;
  if (std::min(moving_first, moving_second) > read_alive) return Chain::Status::alive;
  const bool threats_help = moving_second > moving_first + worth_of_a_ko;
  return threats_help ? Chain::Status::ko : Chain::Status::unsettled;
}

class LifeEstimator {
 public:
  LifeEstimator(const Board& board, std::uint64_t seed)
      : board_(board),
        size_(board.size()),
        playable_(PointSet::all(size_)),
        random_(key_of(seed, 0)),
        playouts_(size_) {
    estimate_.ownership.resize(size_.points());
  }

  LifeEstimate run(Color to_move) && {
    settle_unconditional_life();
    std::vector<LocalProblem> problems = run_playouts(to_move, first_pass);
    if (std::any_of(problems.begin(), problems.end(),
                    [&](const LocalProblem& problem) { return is_too_large(problem); })) {
      problems = run_playouts(to_move, second_pass);
    }
    search_problems(problems);
    dismiss_false_sekis();

    estimate_.dead = resolve_unsettled(size_, chains_, problems);
    for (const Chain& chain : chains_) {
      if (is_unclear(chain)) estimate_.unclear |= chain.stones;
    }
    const Stones living{board_.stones().black - estimate_.dead,
                        board_.stones().white - estimate_.dead};
    const Borders borders = inspect_borders(size_, living, estimate_.ownership);
    estimate_.open_borders = borders.open;
    estimate_.looks_unfinished = borders.unfinished;
    return std::move(estimate_);
  }

 private:
  void set_ownership(Point point, double lead) {
    estimate_.ownership[size_.index(point)] = static_cast<float>(lead);
  }

  void settle_unconditional_life() {
    for (const Color color : {Color::black, Color::white}) {
      const UnconditionalLife life = unconditional_life(board_, color);
      for (const Point point : life.stones | life.territory) set_ownership(point, sign(color));
      playable_ -= life.stones | life.territory;
    }
  }

  /// Adds playouts of the whole board up to a total effort, and finds what they leave in doubt.
  std::vector<LocalProblem> run_playouts(Color to_move, Effort effort) {
    const PatternBoard start(board_, playable_);
    while (playouts_.count() < effort.playouts && moves_spent_ < effort.moves) {
      // After two passes either side might resume.
      for (const Color first : {to_move, opponent(to_move)}) {
        PatternBoard position = start;
        moves_spent_ += play_out(position, first, random_).moves;
        playouts_.add(position, playable_);
      }
    }
    for (const Point point : playable_) set_ownership(point, playouts_.at(point));
    list_chains();
    return find_local_problems(board_, chains_, playable_);
  }

  int empty_count(const PointSet& area) const { return (area & board_.empty_points()).size(); }
  bool is_too_large(const LocalProblem& problem) const {
    return empty_count(problem.region) > largest_region;
  }

  void list_chains() {
    chains_.clear();
    PointSet loose = playable_;
    const auto lead = [&](Point point) { return estimate_.ownership[size_.index(point)]; };
    for (const Color color : {Color::black, Color::white}) {
      for (const PointSet& stones : scoring::connected_components(board_.stones()[color])) {
        Chain chain{color, stones, survival(color, stones, lead)};
        if (chain.survival > plainly_alive) {
          chain.status = Chain::Status::alive;
          loose -= stones;
        }
        chains_.push_back(chain);
      }
    }
    for (Chain& chain : chains_) {
      if (chain.survival >= plainly_dead) continue;
      // Playouts can lose a seki nearly every time, and a cramped space is quickly read.
      const bool may_be_seki = chain.survival > hopeless &&
                               empty_count(scoring::flood(chain.stones, loose)) <= largest_seki;
      if (!may_be_seki) chain.status = Chain::Status::dead;
    }
  }

  /// Small problems go first, and leave what they do not need of their share to the larger ones.
  void search_problems(std::vector<LocalProblem> problems) {
    std::erase_if(problems, [&](const LocalProblem& problem) { return is_too_large(problem); });
    std::stable_sort(problems.begin(), problems.end(),
                     [&](const LocalProblem& a, const LocalProblem& b) {
                       return empty_count(a.region) < empty_count(b.region);
                     });
    int waiting = static_cast<int>(problems.size());
    for (const LocalProblem& problem : problems) {
      const int breadth = empty_count(problem.region) + 2;
      const int moves = std::min(500 * breadth * breadth, (total_moves - moves_spent_) / waiting--);
      if (moves < 100 * breadth) continue;  // Too few to try every move.
      search_problem(problem, moves);
      moves_spent_ += moves;
    }
  }

  void search_problem(const LocalProblem& problem, int moves) {
    const ByColor<Ownership> by_first{
        search_ownership(board_, problem, Color::black, moves / 2, random_),
        search_ownership(board_, problem, Color::white, moves / 2, random_)};
    for (Chain& chain : chains_) {
      if (!scoring::overlap(chain.stones, problem.targets)) continue;
      const auto survival_if_first = [&](Color first) {
        return survival(chain.color, chain.stones,
                        [&](Point point) { return by_first[first].at(point); });
      };
      chain.status =
          status_of(survival_if_first(chain.color), survival_if_first(opponent(chain.color)));
    }
    for (const Point point : problem.region) {
      set_ownership(point, (by_first.black.at(point) + by_first.white.at(point)) / 2);
    }
  }

  /// Chains that were only read in case of a seki are dead unless one was found, or a ko.
  void dismiss_false_sekis() {
    for (Chain& chain : chains_) {
      if (chain.survival < plainly_dead && chain.status == Chain::Status::unsettled) {
        chain.status = Chain::Status::dead;
      }
    }
  }

  bool is_unclear(const Chain& chain) const {
    const bool spared =
        chain.status == Chain::Status::dead && !scoring::overlap(chain.stones, estimate_.dead);
    return chain.is_open() || spared;
  }

  const Board& board_;
  BoardSize size_;
  PointSet playable_;  // The points that are not unconditionally settled.
  Random random_;
  Ownership playouts_;
  int moves_spent_ = 0;
  std::vector<Chain> chains_;
  LifeEstimate estimate_;
};

}  // namespace
}  // namespace detail::life

LifeEstimate estimate_life(const Board& board, Color to_move, std::uint64_t seed) {
  return detail::life::LifeEstimator(board, seed).run(to_move);
}

LifeEstimate estimate_life(const Game& game, std::uint64_t seed) {
  LifeEstimate life = estimate_life(game.board(), game.to_move(), seed);
  if (game.rules().counting == Counting::territory)
    detail::life::kill_bent_fours(game.board(), life);
  return life;
}

}  // namespace hoshi
