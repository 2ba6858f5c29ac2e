#include "reference/playout.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace hoshi::reference {
namespace {

using Indexes = std::array<std::int16_t, Grid::max_cells>;

/// It counts in bytes and does not branch, so that the compiler can vectorise a loop over the
/// board.
bool is_eye_at(const Grid& grid, int index, Color color) {
  const int above = index - grid.stride();
  const int below = index + grid.stride();
  const auto count = [&](Cell cell, auto... indexes) {
    return static_cast<std::uint8_t>(((grid[indexes] == cell) + ...));
  };
  const auto sides = [&](Cell cell) { return count(cell, above, index - 1, index + 1, below); };
  const auto closed_sides = static_cast<std::uint8_t>(sides(stone(color)) + sides(Cell::outside));
  const auto enemies = count(stone(opponent(color)), above - 1, above + 1, below - 1, below + 1);
  const auto bad_diagonals = static_cast<std::uint8_t>(enemies + (sides(Cell::outside) > 0));
  return (closed_sides == 4) & (bad_diagonals < 2);
}

/// Lists the empty points that are not eyes of `mover`, in reading order, and returns their number.
int list_candidates(const Grid& grid, Color mover, Indexes& candidates) {
  const int first = grid.index_of({0, 0});
  const int last = grid.index_of({grid.size().columns() - 1, grid.size().rows() - 1});
  std::array<std::uint8_t, Grid::max_cells> is_candidate;
  for (int index = first; index <= last; ++index)
    is_candidate[index] = (grid[index] == Cell::empty) & !is_eye_at(grid, index, mover);

  int count = 0;
#pragma GCC unroll 4
  for (int index = first; index <= last; ++index) {
    candidates[count] = static_cast<std::int16_t>(index);
    count += is_candidate[index];
  }
  return count;
}

}  // namespace

Sfc16::Sfc16(std::uint64_t key)
    : a_(static_cast<std::uint16_t>(key)),
      b_(static_cast<std::uint16_t>(key >> 16)),
      c_(static_cast<std::uint16_t>(key >> 32)),
      counter_(static_cast<std::uint16_t>(key >> 48)) {}

std::uint16_t Sfc16::next() {
  const auto word = static_cast<std::uint16_t>(a_ + b_ + counter_++);
  a_ = static_cast<std::uint16_t>(b_ ^ (b_ >> 5));
  b_ = static_cast<std::uint16_t>(c_ + (c_ << 3));
  c_ = static_cast<std::uint16_t>(std::rotl(c_, 6) + word);
  return word;
}

int Sfc16::below(int count) {
  // Lemire's method: after the rejection, each result comes from equally many words.
  constexpr std::int64_t words = 65536;
  while (true) {
    const std::int64_t product = std::int64_t{next()} * count;
    if (product % words >= words % count) return static_cast<int>(product / words);
  }
}

bool is_eye(const Grid& grid, Point point, Color color) {
  return is_eye_at(grid, grid.index_of(point), color);
}

bool try_play(Game& game, Point point) {
  const Color mover = game.now().to_move;
  if (is_eye(game.now().grid, point, mover) || game.play({mover, point}) != Verdict::legal)
    return false;
  // Only a one-stone suicide leaves the board as it was.
  if (game.now().grid != game.positions().end()[-2].grid) return true;
  game.undo();
  return false;
}

Move play_random_move(Game& game, Sfc16& rng) {
  const Color mover = game.now().to_move;
  Indexes candidates;
  for (int count = list_candidates(game.now().grid, mover, candidates); count > 0; --count) {
    const auto drawn = candidates.begin() + rng.below(count);
    const Point point = game.now().grid.point_of(*drawn);
    if (try_play(game, point)) return {mover, point};
    std::shift_left(drawn, candidates.begin() + count, 1);
  }
  game.play(Move::pass(mover));
  return Move::pass(mover);
}

std::vector<Move> play_out(Game& game, std::uint64_t key, int max_moves) {
  Sfc16 rng(key);
  return play_to_end(game, max_moves, [&] { return play_random_move(game, rng); });
}

}  // namespace hoshi::reference
