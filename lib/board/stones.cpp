#include "board/stones.hpp"

#include <fmt/format.h>

namespace hoshi::detail::board {

Result<void> check_stones(BoardSize size, const Stones& stones) {
  if (const PointSet off = (stones.black | stones.white) - PointSet::all(size); !off.empty()) {
    const Point point = *off.begin();
    return Error{fmt::format("the stone in column {}, row {} (from 0) is off the {} board",
                             point.column(), point.row(), to_string(size)),
                 ErrorKind::invalid_position};
  }
  if (const PointSet both = stones.black & stones.white; !both.empty()) {
    return Error{fmt::format("{} holds both a black and a white stone: remove one",
                             to_string(*both.begin(), size)),
                 ErrorKind::invalid_position};
  }
  return {};
}

Error no_liberty_at(Point stone, BoardSize size) {
  return {fmt::format("the chain at {} has no liberty: remove it or a stone beside it",
                      to_string(stone, size)),
          ErrorKind::invalid_position};
}

std::string point_list(const PointSet& points, BoardSize size) {
  std::string list;
  for (const Point point : points) list += (list.empty() ? "" : ",") + to_string(point, size);
  return list;
}

}  // namespace hoshi::detail::board
