#include "batch/planes.hpp"

#include <algorithm>
#include <bit>

#include "hoshi/batch.hpp"

namespace hoshi {
namespace detail::batch {
namespace {

/// Sets `out[action × step]` for each of the points.
void mark_points(const PointSet& points, BoardSize size, bool bottom_up, std::size_t step,
                 std::span<std::uint8_t> out) {
  for (int row = 0; row < size.rows(); ++row) {
    const int first = (bottom_up ? size.rows() - 1 - row : row) * size.columns();
    for (std::uint32_t rest = points.row(row); rest != 0; rest &= rest - 1) {
      out[(first + std::countr_zero(rest)) * step] = 1;
    }
  }
}

}  // namespace

std::size_t element_count(Layout layout, BoardSize size) {
  const auto [first, second, third] = shape(layout, size);
  return static_cast<std::size_t>(first) * second * third;
}

void write_planes(const PlaneInputs& position, Layout layout, std::span<std::uint8_t> out) {
  const LayoutTable& table = table_of(layout);
  const std::size_t plane_step = table.planes_last ? 1 : position.size.points();
  const std::size_t point_step = table.planes_last ? table.planes.size() : 1;
  std::fill(out.begin(), out.end(), 0);
  for (std::size_t plane = 0; plane < table.planes.size(); ++plane) {
    with_points_of(table.planes[plane], position, [&](const PointSet& points) {
      mark_points(points, position.size, table.bottom_up, point_step,
                  out.subspan(plane * plane_step));
    });
  }
}

}  // namespace detail::batch

std::vector<std::uint8_t> observe(const Game& game, Layout layout) {
  std::vector<std::uint8_t> planes(detail::batch::element_count(layout, game.board().size()));
  if (layout == Layout::katago) {
    GameBatch::from_games({&game, 1})
        ->planes(layout, std::as_writable_bytes(std::span(planes)))
        .value();
  } else {
    detail::batch::write_planes(detail::batch::position_of(game, game.to_move(), layout), layout,
                                planes);
  }
  return planes;
}

}  // namespace hoshi
