#include "reference/tactical_policy.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "reference/playout.hpp"

namespace hoshi::reference {
namespace {

namespace choice = kernels::choice;

Point step_from(Point point, kernels::Step step) {
  return {point.column() + step.x, point.row() + step.y};
}

/// The four sides of a point, clockwise from the north.
std::array<Point, 4> clockwise_sides(Point point) {
  const auto [north, west, east, south] = beside(point);
  return {north, east, south, west};
}

int sides_with(const Grid& grid, Point point, Cell cell) {
  return static_cast<int>(
      std::ranges::count(beside(point), cell, [&](Point side) { return grid.at(side); }));
}

/// Returns the liberty of the chain on a point, if it has exactly one.
std::optional<Point> last_liberty(const Grid& grid, Point stone) {
  int first = 0;
  const bool has_two = grid.touches(grid.index_of(stone), [&](int index) {
    if (grid[index] != Cell::empty) return false;
    if (first == 0) first = index;
    return index != first;
  });
  return has_two || first == 0 ? std::nullopt : std::optional(grid.point_of(first));
}

/// Returns the last side of a point, clockwise, that has a stone of `color` in atari.
std::optional<Point> side_in_atari(const Grid& grid, Point point, Color color) {
  std::optional<Point> found;
  for (const Point side : clockwise_sides(point)) {
    if (grid.at(side) == stone(color) && last_liberty(grid, side)) found = side;
  }
  return found;
}

/// Whether the chain on a point has more than two contacts with empty points.
bool is_roomy(const Grid& grid, Point stone) {
  int contacts = 0;
  return grid.touches(grid.index_of(stone),
                      [&](int index) { return grid[index] == Cell::empty && ++contacts > 2; });
}

/// Whether one colour encloses a point, with no chain in atari. Neither player has a use for it.
bool is_sound_eye(const Grid& grid, Point point) {
  return std::ranges::any_of(std::array{Color::black, Color::white}, [&](Color color) {
    return sides_with(grid, point, stone(color)) + sides_with(grid, point, Cell::outside) == 4 &&
           !side_in_atari(grid, point, color);
  });
}

/// Returns the kernels::kind of a stone, or nothing for a suicide or too large a self-atari.
std::optional<int> kind_of(const Grid& grid, Color mover, Point point) {
  namespace kind = kernels::kind;
  if (side_in_atari(grid, point, opponent(mover))) return kind::captures;
  Grid next = grid;
  next.set(point, stone(mover));
  if (!next.has_liberty(point)) return std::nullopt;
  const bool gives_atari = side_in_atari(next, point, opponent(mover)).has_value();
  if (last_liberty(next, point)) {
    const int stones = next.region(point).size();
    if (stones > kernels::largest_sacrifice) return std::nullopt;
    return stones + (gives_atari ? kernels::largest_sacrifice : 0);
  }
  if (side_in_atari(grid, point, mover))
    return is_roomy(next, point) ? kind::saves_roomy : kind::saves_cramped;
  if (gives_atari) return kind::gives_atari;
  return is_roomy(next, point) ? kind::quiet_roomy : kind::quiet_cramped;
}

/// What the last move invites.
struct Replies {
  std::array<std::optional<Point>, choice::anywhere> points;  ///< By choice.
  int context = 0;
};

Replies replies_to(const Grid& grid, Color mover, Point last, bool captured) {
  Replies replies;
  for (int k = 0; k < choice::neighbour_count; ++k)
    replies.points[k] = step_from(last, kernels::neighbour_steps[k].point);
  if (captured) {
    replies.context = kernels::context::captured;
  } else if (const std::optional<Point> liberty = last_liberty(grid, last)) {
    replies.points[choice::capture] = liberty;
    replies.context = kernels::context::self_atari;
  }

  const std::optional<Point> hit = side_in_atari(grid, last, mover);
  if (!hit) return replies;
  const PointSet chain = grid.region(*hit);
  replies.points[choice::escape] = last_liberty(grid, *hit);
  replies.context += kernels::context::per_stone * std::min(chain.size(), 3);
  const PointSet last_chain = grid.region(last);
  PointSet counter_captures;
  for (const Point member : chain) {
    for (const Point side : beside(member)) {
      if (grid.at(side) != stone(opponent(mover)) || last_chain.contains(side)) continue;
      if (const std::optional<Point> liberty = last_liberty(grid, side))
        counter_captures.insert(*liberty);
    }
  }
  for (const Point point : counter_captures) replies.points[choice::counter_capture] = point;
  return replies;
}

/// A set of points that can be drawn from by rank, in reading order.
class RankedPoints {
 public:
  int size() const { return static_cast<int>(points_.size()); }
  Point operator[](int rank) const { return points_[rank]; }
  bool contains(Point point) const { return set_.contains(point); }

  void insert(Point point) {
    if (!contains(point)) points_.insert(place_of(point), point);
    set_.insert(point);
  }

  void erase(Point point) {
    points_.erase(place_of(point));
    set_.erase(point);
  }

 private:
  std::vector<Point>::iterator place_of(Point point) {
    const auto order = [](Point each) { return each.row() * max_side + each.column(); };
    return std::ranges::lower_bound(points_, order(point), {}, order);
  }

  PointSet set_;
  std::vector<Point> points_;
};

class TacticalPlayer {
 public:
  TacticalPlayer(Game& game, std::uint64_t key, const detail::TacticalWeights& weights)
      : game_(game), weights_(weights), random_(key) {
    const Stones stones = grid().stones();
    for (const Point point : PointSet::all(grid().size()) - stones.black - stones.white)
      awake_.insert(point);
    if (game.positions().size() < 2) return;
    const Color other = opponent(mover());
    for (const Point last : stones[other] - game.positions().end()[-2].grid.stones()[other])
      note_stone(last, false);
  }

  Move play() {
    const Color color = mover();
    const int prisoners = game_.now().prisoners[color];
    const std::optional<Point> point = play_stone();
    replies_ = {};
    if (!point) {
      game_.play(Move::pass(color));
      return Move::pass(color);
    }
    const bool captured = game_.now().prisoners[color] > prisoners;
    awake_.erase(*point);
    for (const Point side : beside(*point)) {
      const Grid& before = game_.positions().end()[-2].grid;
      if (grid().at(side) == before.at(side)) continue;
      for (const Point taken : before.region(side)) awake_.insert(taken);
    }
    note_stone(*point, captured);
    return {color, point};
  }

 private:
  const Grid& grid() const { return game_.now().grid; }
  Color mover() const { return game_.now().to_move; }

  /// An eye wakes when it has become the last liberty of a chain.
  void note_stone(Point last, bool captured) {
    for (const Point side : beside(last)) {
      if (grid().at(side) != Cell::black && grid().at(side) != Cell::white) continue;
      if (const std::optional<Point> liberty = last_liberty(grid(), side)) awake_.insert(*liberty);
    }
    last_ = last;
    replies_ = replies_to(grid(), mover(), last, captured);
  }

  /// Draws until it has played a stone, or has found that none may be played. Once `anywhere` is
  /// chosen, only a refusal by chance brings back the other choices. From a forbidden point it then
  /// steps on in reading order, until it has come full circle.
  std::optional<Point> play_stone() {
    bool is_committed = false;
    for (int rank = 0, forbidden = 0;;) {
      const int for_choice = random_.next();
      const int for_rank = random_.next();
      const int for_chance = random_.next() >> 8;
      const int count = awake_.size();
      if (count == 0) return std::nullopt;
      const int chosen = is_committed ? choice::anywhere : choose(for_choice);
      is_committed = chosen == choice::anywhere;
      rank = forbidden > 0 ? (rank + 1) % count : for_rank * count >> 16;
      const Point point = is_committed ? awake_[rank] : *replies_.points[chosen];
      strike(chosen, point);

      if (is_sound_eye(grid(), point)) {
        awake_.erase(point);
        forbidden = 0;
        continue;
      }
      const std::optional<int> kind = kind_of(grid(), mover(), point);
      if (kind && for_chance > acceptance(chosen, *kind, point)) {
        is_committed = false;
        forbidden = 0;
      } else if (kind && game_.play({mover(), point}) == Verdict::legal) {
        return point;
      } else if (is_committed && ++forbidden == count) {
        return std::nullopt;
      }
    }
  }

  /// A neighbour is chosen at most once, and a point that was drawn is no escape or capture again.
  void strike(int chosen, Point point) {
    if (chosen < choice::neighbour_count) replies_.points[chosen].reset();
    for (int k = choice::escape; k < choice::anywhere; ++k) {
      if (replies_.points[k] == point) replies_.points[k].reset();
    }
  }

  int choose(int word) const {
    std::array<int, choice::count> scores{};
    for (int k = 0; k < choice::count; ++k) scores[k] = score_of(k);
    const int top = std::min(std::ranges::max(scores) + kernels::top_margin, 127);
    std::array<int, choice::count> totals{};
    for (int k = 0, total = 0; k < choice::count; ++k) {
      const int place = (top - scores[k]) / 4;
      totals[k] = total += place < 16 ? kernels::choice_weights[place] : 0;
    }
    return static_cast<int>(std::ranges::upper_bound(totals, word * totals.back() >> 16) -
                            totals.begin());
  }

  int score_of(int k) const {
    if (k != choice::anywhere && !(replies_.points[k] && awake_.contains(*replies_.points[k])))
      return kernels::no_score;
    if (k >= choice::escape) return weights_.context_scores[k - choice::escape][replies_.context];

    std::array<int, kernels::shape_cells> states{};
    int score = 0;
    for (int i = 0, pair = 0; i < kernels::shape_cells; ++i) {
      const Cell cell = grid().at(step_from(last_, kernels::neighbour_steps[k].shape[i]));
      states[i] = cell == Cell::empty      ? 0
                  : cell == stone(mover()) ? 1
                  : cell != Cell::outside  ? 2
                                           : 3;
      for (int j = 0; j < i; ++j) {
        const std::int8_t term = weights_.pair_scores[k / 4][pair++][4 * states[i] + states[j]];
        score = std::clamp(score + term, -128, 127);
      }
    }
    return score;
  }

  int acceptance(int chosen, int kind, Point point) const {
    namespace row = kernels::acceptance_row;
    const auto& table = weights_.acceptance;
    if (chosen < choice::neighbour_count) return table[row::neighbour][kind];
    if (chosen == choice::escape) return table[row::escape][kind];
    if (chosen != choice::anywhere) return table[row::capture][kind];
    if (kind != kernels::kind::quiet_roomy) return table[row::anywhere][kind];
    const auto sides = [&](Cell cell) { return sides_with(grid(), point, cell); };
    return table[sides(Cell::outside) > 0 ? row::quiet_on_edge : row::quiet_inside]
                [4 * sides(stone(mover())) + sides(stone(opponent(mover())))];
  }

  Game& game_;
  const detail::TacticalWeights& weights_;
  Sfc16 random_;
  RankedPoints awake_;  // The empty points, less the eyes that have been drawn.
  Point last_;
  Replies replies_;
};

}  // namespace

std::vector<Move> play_out_tactical(Game& game, std::uint64_t key, int max_moves) {
  return play_out_with(detail::tactical_weights(), game, key, max_moves);
}

std::vector<Move> play_out_with(const detail::TacticalWeights& weights, Game& game,
                                std::uint64_t key, int max_moves) {
  TacticalPlayer player(game, key, weights);
  return play_to_end(game, max_moves, [&] { return player.play(); });
}

}  // namespace hoshi::reference
