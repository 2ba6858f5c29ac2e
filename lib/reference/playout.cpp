#include "reference/playout.hpp"

#include <bit>

namespace hoshi::reference {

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
  bool on_edge = false;
  for (const Point side : beside(point)) {
    if (grid.at(side) == Cell::outside) {
      on_edge = true;
    } else if (grid.at(side) != stone(color)) {
      return false;
    }
  }
  int bad_diagonals = on_edge ? 1 : 0;
  for (const int dx : {-1, 1}) {
    for (const int dy : {-1, 1}) {
      if (grid.at({point.column() + dx, point.row() + dy}) == stone(opponent(color)))
        ++bad_diagonals;
    }
  }
  return bad_diagonals < 2;
}

Move random_move(const Game& game, Sfc16& rng) {
  const Grid& grid = game.now().grid;
  const Color mover = game.now().to_move;

  std::vector<Point> candidates;
  for (const Point point : PointSet::all(grid.size())) {
    if (grid.at(point) == Cell::empty && !is_eye(grid, point, mover)) candidates.push_back(point);
  }
  while (!candidates.empty()) {
    const auto drawn = candidates.begin() + rng.below(static_cast<int>(candidates.size()));
    const Move move{mover, *drawn};
    // Only a one-stone suicide leaves the board as it was.
    if (game.check(move) == Verdict::legal && game.after(move).grid != grid) return move;
    candidates.erase(drawn);
  }
  return Move::pass(mover);
}

std::vector<Move> play_out(Game& game, std::uint64_t key) {
  const std::size_t cap = 3 * game.now().grid.size().points();
  Sfc16 rng(key);
  std::vector<Move> moves;
  while (!game.is_over() && moves.size() < cap) {
    moves.push_back(random_move(game, rng));
    game.play(moves.back());
  }
  return moves;
}

}  // namespace hoshi::reference
