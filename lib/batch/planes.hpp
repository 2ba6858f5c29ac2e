// Encoding one position in a layout.
#pragma once

#include <cstdint>
#include <span>

#include "batch/layout_table.hpp"
#include "batch/position.hpp"

namespace hoshi::detail::batch {

/// Calls `use` with the points on which a plane is 1. Most are there already, and are not copied.
template <class Use>
void with_points_of(Channel plane, const PlaneInputs& position, Use use) {
  const Color mover = position.to_move;
  const Stones& now = position.stones[0];
  const auto all_if = [&](bool on) { return on ? PointSet::all(position.size) : PointSet(); };
  switch (plane.shows) {
    case Feature::own: return use(position.stones[plane.n][mover]);
    case Feature::other: return use(position.stones[plane.n][opponent(mover)]);
    case Feature::black_stones: return use(now.black);
    case Feature::white_stones: return use(now.white);
    case Feature::empty: return use(all_if(true) - now.black - now.white);
    case Feature::own_liberties: return use(position.liberties[plane.n - 1] & now[mover]);
    case Feature::other_liberties:
      return use(position.liberties[plane.n - 1] & now[opponent(mover)]);
    case Feature::banned: return use(position.banned);
    case Feature::black_to_move: return use(all_if(mover == Color::black));
    case Feature::white_to_move: return use(all_if(mover == Color::white));
    case Feature::after_pass: return use(all_if(position.after_pass));
    case Feature::ones: return use(all_if(true));
  }
}

/// The number of elements in shape().
std::size_t element_count(Layout layout, BoardSize size);

/// Fills element_count() bytes with 0 or 1.
void write_planes(const PlaneInputs& position, Layout layout, std::span<std::uint8_t> out);

}  // namespace hoshi::detail::batch
