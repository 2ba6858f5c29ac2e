#include "data/planes.hpp"

#include <algorithm>

namespace hoshi {
namespace detail {
namespace {

PointSet points_of(Plane plane, const Position& position) {
  const Color mover = position.to_move;
  const Stones& now = position.stones[0];
  const auto all_if = [&](bool on) { return on ? PointSet::all(position.size) : PointSet(); };
  switch (plane.feature) {
    case Feature::own: return position.stones[plane.n][mover];
    case Feature::other: return position.stones[plane.n][opponent(mover)];
    case Feature::black: return now.black;
    case Feature::white: return now.white;
    case Feature::empty: return all_if(true) - now.black - now.white;
    case Feature::own_liberties: return position.liberties[plane.n - 1] & now[mover];
    case Feature::other_liberties: return position.liberties[plane.n - 1] & now[opponent(mover)];
    case Feature::banned: return position.banned;
    case Feature::black_to_move: return all_if(mover == Color::black);
    case Feature::white_to_move: return all_if(mover == Color::white);
    case Feature::after_pass: return all_if(position.after_pass);
    case Feature::ones: break;
  }
  return all_if(true);
}

}  // namespace

Position position_of(const Game& game, Color to_move, Layout layout) {
  const Board& board = game.board();
  const auto entries = game.detail_history().entries();
  Position position{board.size(), to_move, entries.back().after_pass};
  for (std::size_t age = 0; age < std::min(entries.size(), position.stones.size()); ++age) {
    position.stones[age] = entries[entries.size() - 1 - age].stones;
  }
  position.legal = game.legal_moves(to_move);
  if (layout != Layout::hoshi) return position;
  position.banned = board.legal_moves(to_move, game.rules().suicide) - position.legal;
  if (const auto ko = board.ko_point(to_move)) position.banned.insert(*ko);
  for (const Point point : board.stones().black | board.stones().white) {
    const int count = board.liberties(point);
    if (count <= max_liberties) position.liberties[count - 1].insert(point);
  }
  return position;
}

std::size_t element_count(Layout layout, BoardSize size) {
  return table_of(layout).planes.size() * size.points();
}

void write_planes(const Position& position, Layout layout, std::span<std::uint8_t> out) {
  const LayoutTable& table = table_of(layout);
  std::ranges::fill(out, 0);
  for (std::size_t plane = 0; plane < table.planes.size(); ++plane) {
    for (const Point point : points_of(table.planes[plane], position)) {
      const std::size_t place = action_of(layout, position.size, point);
      out[table.planes_last ? place * table.planes.size() + plane
                            : plane * position.size.points() + place] = 1;
    }
  }
}

void write_mask(const Position& position, Layout layout, std::span<std::uint8_t> out) {
  std::ranges::fill(out, 0);
  for (const Point point : position.legal) out[action_of(layout, position.size, point)] = 1;
  out.back() = 1;
}

}  // namespace detail

std::vector<std::uint8_t> observe(const Game& game, Layout layout) {
  std::vector<std::uint8_t> planes(detail::element_count(layout, game.board().size()));
  detail::write_planes(detail::position_of(game, game.to_move(), layout), layout, planes);
  return planes;
}

}  // namespace hoshi
