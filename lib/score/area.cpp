#include "hoshi/area.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "board/kernel_bridge.hpp"
#include "board/stones.hpp"
#include "reference/area.hpp"

namespace hoshi {
namespace {

static_assert(offsetof(Area, lead) == offsetof(kernels::Area, lead));
Area to_area(const kernels::Area& area) { return std::bit_cast<Area>(area); }

/// Whether every position would pass check_stones(). The loop has no branch.
bool are_sound(BoardSize size, std::span<const Stones> positions) {
  const PointSet board = PointSet::all(size);
  PointSet wrong;
  for (const Stones& stones : positions) {
    wrong |= ((stones.black | stones.white) - board) | (stones.black & stones.white);
  }
  return wrong.empty();
}

}  // namespace

Area count_area(const Board& board) {
  const kernels::Planes stones = detail::board::to_kernel(board.stones());
  kernels::Area area;
  detail::board::best_kernels<kernels::ScoreTable>().count_area(
      detail::board::to_kernel(board.size()), &stones, 1, &area);
  return to_area(area);
}

Result<std::vector<Area>> count_area(BoardSize size, std::span<const Stones> positions,
                                     Backend backend) {
  const auto table = detail::board::kernels_of<kernels::ScoreTable>(backend);
  if (!table) return table.error();
  if (!are_sound(size, positions)) {
    for (std::size_t i = 0; i < positions.size(); ++i) {
      if (const auto checked = detail::board::check_stones(size, positions[i]); !checked) {
        return Error{fmt::format("position {}: {}", i, checked.error().message),
                     checked.error().kind};
      }
    }
  }

  std::vector<Area> areas;
  areas.reserve(positions.size());
  if (backend == Backend::reference) {
    for (const Stones& stones : positions) {
      const ByColor<PointSet> owned = reference::area(reference::Grid(size, stones));
      areas.push_back({owned, owned.black.size() - owned.white.size()});
    }
    return areas;
  }

  constexpr std::size_t batch = 32;
  std::array<kernels::Planes, batch> stones;
  std::array<kernels::Area, batch> counted;
  for (std::size_t first = 0; first < positions.size(); first += batch) {
    const std::size_t count = std::min(batch, positions.size() - first);
    std::memcpy(stones.data(), &positions[first], count * sizeof(Stones));
    (*table)->count_area(detail::board::to_kernel(size), stones.data(), count, counted.data());
    areas.resize(first + count);
    std::memcpy(static_cast<void*>(&areas[first]), counted.data(), count * sizeof(Area));
  }
  return areas;
}

}  // namespace hoshi
