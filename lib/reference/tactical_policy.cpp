#include "reference/tactical_policy.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "core/tactical_weights.hpp"

namespace hoshi::reference {
namespace {

namespace choice = kernels::choice;
namespace context = kernels::context;

/// Wang Yi's generator, whose state is the game's key.
class Wyrand {
 public:
  explicit Wyrand(std::uint64_t key) : state_(key) {}

  std::uint64_t next() {
    __extension__ using Wide = unsigned __int128;
    state_ += 0xa0761d6478bd642f;
    const Wide product = Wide{state_} * (state_ ^ 0xe7037ed1a0b428db);
    return static_cast<std::uint64_t>((product >> 64) ^ product);
  }

 private:
  std::uint64_t state_;
};

/// The eight points round a point, in reading order.
std::array<Point, 8> ring(Point point) {
  const int x = point.column();
  const int y = point.row();
  return {{{x - 1, y - 1},
           {x, y - 1},
           {x + 1, y - 1},
           {x - 1, y},
           {x + 1, y},
           {x - 1, y + 1},
           {x, y + 1},
           {x + 1, y + 1}}};
}

/// The liberties of every stone's chain, by the grid's index.
using LibertyCounts = std::array<std::int16_t, Grid::max_cells>;

LibertyCounts count_liberties(const Grid& grid) {
  LibertyCounts counts{};
  std::array<std::int16_t, Grid::max_cells> visited_from{};
  std::array<std::int16_t, Grid::max_cells> chain;
  const int last = grid.index_of({grid.size().columns() - 1, grid.size().rows() - 1});
  for (int index = 0; index <= last; ++index) {
    const auto first = static_cast<std::int16_t>(index);
    if (grid[first] == Cell::empty || grid[first] == Cell::outside || counts[first] > 0) continue;
    int stones = 0;
    int liberties = 0;
    chain[stones++] = visited_from[first] = first;
    for (int next = 0; next < stones; ++next) {
      for (const int side : grid.sides_of(chain[next])) {
        const bool is_new = std::exchange(visited_from[side], first) != first;
        chain[stones] = static_cast<std::int16_t>(side);
        stones += is_new & (grid[side] == grid[first]);
        liberties += is_new & (grid[side] == Cell::empty);
      }
    }
    for (int i = 0; i < stones; ++i) counts[chain[i]] = static_cast<std::int16_t>(liberties);
  }
  return counts;
}

/// One turn of the policy.
class TacticalTurn {
 public:
  TacticalTurn(Game& game, std::optional<Point> last_move)
      : game_(game),
        grid_(game.now().grid),
        mover_(game.now().to_move),
        own_(stone(mover_)),
        enemy_(stone(opponent(mover_))),
        last_move_(last_move),
        liberties_(count_liberties(grid_)) {
    for (const Point point : PointSet::all(grid_.size())) {
      if (grid_.at(point) == Cell::empty) classify(point);
    }
    if (last_move) find_replies(*last_move);
  }

  Move play(Wyrand& random) {
    for (std::uint64_t word = random.next(); !open_.empty(); word = random.next()) {
      const int chosen = choose(word >> 32);
      const Point point = point_of(chosen, word >> 8 & 0xffffff);
      const State next = game_.after({mover_, point});
      if (next.prisoners == game_.now().prisoners && next.grid.liberties(point, 2).size() == 1) {
        const int stones = next.grid.region(point).size();
        if (stones > kernels::largest_sacrifice) {
          open_.erase(point);
          continue;
        }
        if ((word & 0xff) < weights_.redraw[chosen][stones - 1]) continue;
      }
      if (game_.play({mover_, point}) == Verdict::legal) return {mover_, point};
      open_.erase(point);
    }
    game_.play(Move::pass(mover_));
    return Move::pass(mover_);
  }

 private:
  int liberties_at(Point point) const { return liberties_[grid_.index_of(point)]; }
  bool is_in_atari(Point point, Cell cell) const {
    return grid_.at(point) == cell && liberties_at(point) == 1;
  }

  /// A point is open unless it is a suicide, retakes a ko, or has only the edge and the mover's
  /// stones beside it, none of them in atari.
  void classify(Point point) {
    bool captures = false;
    bool has_liberty = false;
    bool is_eye = true;
    for (const int side : grid_.sides_of(grid_.index_of(point))) {
      const bool is_safe_friend = (grid_[side] == own_) & (liberties_[side] > 1);
      captures |= (grid_[side] == enemy_) & (liberties_[side] == 1);
      has_liberty |= (grid_[side] == Cell::empty) | is_safe_friend;
      is_eye &= (grid_[side] == Cell::outside) | is_safe_friend;
    }
    if (has_liberty ? !is_eye : captures && game_.check({mover_, point}) != Verdict::ko)
      open_.insert(point);
  }

  void find_replies(Point last) {
    if (liberties_at(last) == 1) {
      targets_.insert(last);
      context_ |= context::last_in_atari;
    }
    for (const Point side : beside(last)) {
      if (!is_in_atari(side, own_)) continue;
      context_ |= context::escape;
      escapes_ |= grid_.liberties(side);
      for (const Point member : grid_.region(side)) {
        for (const Point neighbor : beside(member)) {
          if (!is_in_atari(neighbor, enemy_)) continue;
          targets_.insert(neighbor);
          context_ |= context::counter_capture;
        }
      }
    }
  }

  /// The weight of point number `place` round the last move.
  std::uint64_t weight_of_reply(int place) const {
    if (!last_move_ || !open_.contains(ring(*last_move_)[place])) return 0;
    const Point point = ring(*last_move_)[place];
    const auto is_enemy_or_edge = [&](Point near) {
      return grid_.at(near) == enemy_ || grid_.at(near) == Cell::outside;
    };
    int shape = 0;
    for (int bit = 0; const int sides_first : {1, 3, 4, 6, 0, 2, 5, 7}) {
      const Point near = ring(point)[sides_first];
      shape += is_enemy_or_edge(near) ? 1 << bit : 0;
      shape += liberties_at(near) > 0 ? 256 << bit : 0;
      ++bit;
    }
    int sides = 0;
    for (int bit = 0; const Point side : beside(point)) {
      const int liberties = liberties_at(side);
      sides += is_enemy_or_edge(side) ? 256 << bit : 0;
      sides += liberties == 1 || liberties > 2 ? 1 << bit : 0;
      sides += liberties == 1 || liberties == 2 ? 16 << bit : 0;
      ++bit;
    }
    return weights_.weight_of[weights_.shape_scores[shape] + weights_.liberty_scores[place][sides]];
  }

  /// Each choice takes its weight's share of the 32 random bits.
  int choose(std::uint64_t bits) const {
    std::array<std::uint64_t, choice::count> totals{};
    std::ranges::copy(weights_.class_totals[context_], totals.begin());
    for (int i = choice::class_count; i < choice::count; ++i) {
      totals[i] = totals[i - 1] + weight_of_reply(i - choice::class_count);
    }
    return static_cast<int>(std::ranges::upper_bound(totals, bits * totals.back() >> 32) -
                            totals.begin());
  }

  /// An escape or a capture that is not open gives way to `anywhere`, in which each open point
  /// takes an equal share of the 24 random bits.
  Point point_of(int chosen, std::uint64_t bits) const {
    if (chosen >= choice::class_count) return ring(*last_move_)[chosen - choice::class_count];
    if (chosen != choice::anywhere) {
      const PointSet wanted =
          open_ & (chosen == choice::escape ? escapes_ : grid_.liberties(*targets_.begin()));
      if (!wanted.empty()) return *wanted.begin();
    }
    return *std::next(open_.begin(), static_cast<int>(bits * open_.size() >> 24));
  }

  const detail::TacticalWeights& weights_ = detail::tactical_weights();
  Game& game_;
  const Grid grid_;
  Color mover_;
  Cell own_;
  Cell enemy_;
  std::optional<Point> last_move_;
  LibertyCounts liberties_;
  PointSet open_;
  PointSet escapes_;
  PointSet targets_;  // The enemy stones that `capture` may take.
  int context_ = 0;
};

/// The stone that the last move left on the board, if any.
std::optional<Point> last_stone(const Game& game) {
  if (game.positions().size() < 2) return std::nullopt;
  const Color mover = opponent(game.now().to_move);
  const PointSet added =
      game.now().grid.stones()[mover] - game.positions().end()[-2].grid.stones()[mover];
  return added.empty() ? std::nullopt : std::optional(*added.begin());
}

}  // namespace

std::vector<Move> play_out_tactical(Game& game, std::uint64_t key, int max_moves) {
  if (max_moves == 0) max_moves = 3 * game.now().grid.size().points();
  Wyrand random(key);
  std::vector<Move> moves;
  std::optional<Point> last = last_stone(game);
  while (!game.is_over() && std::ssize(moves) < max_moves) {
    last = moves.emplace_back(TacticalTurn(game, last).play(random)).point;
  }
  return moves;
}

}  // namespace hoshi::reference
