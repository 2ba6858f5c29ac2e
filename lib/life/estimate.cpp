// estimate_life(): Benson's algorithm, a network, and what players would agree. See
// docs/reference/scoring.md.
#include <algorithm>
#include <vector>

#include "hoshi/life.hpp"
#include "life/bent_four.hpp"
#include "life/borders.hpp"
#include "life/cramped_fight.hpp"
#include "life/ownership.hpp"
#include "life/reading.hpp"
#include "life/resolve_unsettled.hpp"
#include "score/regions.hpp"

namespace hoshi {
namespace detail::life {
namespace {

using Status = Chain::Status;

// Each side moves first in so many evaluations, and in more if they leave a chain in doubt.
constexpr int first_look = 2;
constexpr int second_look = 4;
// Survival runs from 0 for a chain that is surely captured to 1 for one that surely is not.
constexpr double hopeless = 0.01;
constexpr double plainly_dead = 0.15;
constexpr double long_shot = 0.32;
constexpr double plainly_alive = 0.75;
constexpr int largest_seki = 6;  // In empty points.

class LifeEstimator {
 public:
  explicit LifeEstimator(const Board& board)
      : board_(board), size_(board.size()), playable_(PointSet::all(size_)) {
    estimate_.ownership.resize(size_.points());
  }

  LifeEstimate run(OwnershipReader reader) && {
    settle_unconditional_life();
    list_chains(reader.read(first_look));
    if (std::ranges::any_of(chains_, &Chain::is_open)) list_chains(reader.read(second_look));
    for (const LocalProblem& problem : find_local_problems(board_, suspects(), playable_))
      solve(problem);
    spare_standoffs();
    take_second_opinion(reader);

    estimate_.dead =
        resolve_unsettled(size_, chains_, find_local_problems(board_, chains_, playable_));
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
  void set_ownership(const PointSet& points, Color owner) {
    for (const Point point : points)
      estimate_.ownership[size_.index(point)] = static_cast<float>(sign(owner));
  }

  void settle_unconditional_life() {
    for (const Color color : {Color::black, Color::white}) {
      const UnconditionalLife life = unconditional_life(board_, color);
      set_ownership(life.stones | life.territory, color);
      playable_ -= life.stones | life.territory;
    }
  }

  double survival(Color color, const PointSet& stones, const OwnershipMap& ownership) const {
    float sum = 0;
    for (const Point stone : stones) sum += ownership[size_.index(stone)];
    return (1 + sign(color) * static_cast<double>(sum) / stones.size()) / 2;
  }

  /// Takes the network's ownership, and settles the chains whose fate is plain whoever moves.
  void list_chains(const ByColor<OwnershipMap>& by_first) {
    for (const Point point : playable_) {
      const int index = size_.index(point);
      estimate_.ownership[index] = (by_first.black[index] + by_first.white[index]) / 2;
    }
    chains_.clear();
    for (const Color color : {Color::black, Color::white}) {
      for (const PointSet& stones : scoring::connected_components(board_.stones()[color])) {
        const auto survival_if = [&](Color first) {
          const bool is_settled = !scoring::overlap(stones, playable_);
          return survival(color, stones, is_settled ? estimate_.ownership : by_first[first]);
        };
        const auto [low, high] =
            std::minmax({survival_if(Color::black), survival_if(Color::white)});
        chains_.push_back({color, stones, (low + high) / 2,
                           high < plainly_dead   ? Status::dead
                           : low > plainly_alive ? Status::alive
                                                 : Status::unsettled});
      }
    }
  }

  /// Returns the chains, with those dead ones unsettled that are cramped enough to be in a seki.
  std::vector<Chain> suspects() const {
    PointSet loose = playable_;
    for (const Chain& chain : chains_) {
      if (chain.status == Status::alive) loose -= chain.stones;
    }
    std::vector<Chain> chains = chains_;
    for (Chain& chain : chains) {
      if (chain.status == Status::dead && chain.survival > hopeless && chain.stones.size() > 1 &&
          (scoring::flood(chain.stones, loose) & board_.empty_points()).size() <= largest_seki) {
        chain.status = Status::unsettled;
      }
    }
    return chains;
  }

  /// Overrules the network in a fight that can be read out.
  void solve(const LocalProblem& problem) {
    ByColor<PointSet> lost_by_first;
    for (const Color first : {Color::black, Color::white}) {
      const std::optional<PointSet> lost = solve_fight(board_, problem.region, first);
      if (!lost) return;
      lost_by_first[first] = *lost;
    }
    for (Chain& chain : chains_) {
      if (!scoring::overlap(chain.stones, problem.region)) continue;
      const bool dies_moving_first = scoring::overlap(chain.stones, lost_by_first[chain.color]);
      const bool dies_with_threats =
          scoring::overlap(chain.stones, lost_by_first[opponent(chain.color)]);
      if (dies_moving_first != dies_with_threats) {
        chain.status = dies_moving_first ? Status::ko : Status::unsettled;
        chain.survival = (chain.survival + 0.5) / 2;
      } else {
        chain.status = dies_moving_first ? Status::dead : Status::alive;
        chain.survival = dies_moving_first ? 0 : 1;
        set_ownership(chain.stones, dies_moving_first ? opponent(chain.color) : chain.color);
      }
    }
    solved_ |= problem.region;
  }

  /// Asks playouts too about the fights that were too large to read, as they are better than a
  /// small network at counting the eyes of a large group.
  void take_second_opinion(const OwnershipReader& reader) {
    const auto is_in_doubt = [&](const Chain& chain) {
      return chain.is_open() && !scoring::overlap(chain.stones, solved_);
    };
    if (std::ranges::none_of(chains_, is_in_doubt)) return;
    const OwnershipMap by_playouts = reader.play_out();
    // Playouts break sekis, so they cannot condemn a chain whose rival is in doubt too.
    Stones rivals;
    for (const Chain& chain : chains_) {
      if (chain.stones.size() > 2 &&
          (chain.is_open() || scoring::overlap(chain.stones, estimate_.unclear)))
        rivals[opponent(chain.color)] |= chain.stones;
    }
    for (Chain& chain : chains_) {
      if (!is_in_doubt(chain)) continue;
      chain.survival = (chain.survival + survival(chain.color, chain.stones, by_playouts)) / 2;
      if (chain.survival > plainly_alive) chain.status = Status::alive;
      // Players do not leave stones in atari that they mean to keep.
      const bool is_in_atari = board_.liberties(*chain.stones.begin()) == 1;
      const bool has_rival = !scoring::dilate(chain.stones, rivals[chain.color]).empty();
      if (chain.survival >= (is_in_atari ? 0.5 : has_rival ? plainly_dead : long_shot)) continue;
      chain.status = Status::dead;
      if (chain.survival > plainly_dead) estimate_.unclear |= chain.stones;
    }
  }

  /// Spares, but reports, the chains that may be in a seki that was too large to read.
  void spare_standoffs() {
    const PointSet spared = find_standoffs(board_, chains_, playable_ - solved_);
    for (Chain& chain : chains_) {
      if (chain.status == Status::alive || !scoring::overlap(chain.stones, spared)) continue;
      chain.status = Status::alive;
      estimate_.unclear |= chain.stones;
    }
  }

  bool is_unclear(const Chain& chain) const {
    const bool spared =
        chain.status == Status::dead && !scoring::overlap(chain.stones, estimate_.dead);
    return chain.is_open() || spared;
  }

  const Board& board_;
  BoardSize size_;
  PointSet playable_;  // The points that are not unconditionally settled.
  PointSet solved_;    // The regions of the fights that were read out.
  std::vector<Chain> chains_;
  LifeEstimate estimate_;
};

}  // namespace
}  // namespace detail::life

LifeEstimate estimate_life(const Board& board, std::uint64_t seed, const Network& network) {
  return detail::life::LifeEstimator(board).run({board, network, seed});
}

LifeEstimate estimate_life(const Game& game, std::uint64_t seed, const Network& network) {
  LifeEstimate life = estimate_life(game.board(), seed, network);
  if (game.rules().counting == Counting::territory)
    detail::life::kill_bent_fours(game.board(), life);
  return life;
}

}  // namespace hoshi
