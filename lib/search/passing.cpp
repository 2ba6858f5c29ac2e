#include "search/passing.hpp"

#include <algorithm>

#include "hoshi/area.hpp"

namespace hoshi::detail::search {

PresentCount::PresentCount(const Board& board, Color mover, std::span<const float> ownership)
    : size_(board.size()) {
  Stones living = board.stones();
  for (const Color color : {Color::black, Color::white}) {
    for (PointSet rest = living[color]; !rest.empty();) {
      const PointSet chain = board.chain(*rest.begin());
      float sum = 0;
      for (const Point stone : chain) sum += ownership[size_.index(stone)];
      if (color == mover ? sum < 0 : sum > 0) dead_ |= chain;
      rest -= chain;
    }
    living[color] -= dead_;
  }
  areas_ = count_area(size_, {&living, 1})->front().owned;
  const PointSet neutral = board.empty_points() - areas_.black - areas_.white;
  const auto is_open = [&](Point point) {
    return board.liberties_after(mover, point) > 1 || board.ko_point(mover) == point;
  };
  // A network can be sure of a small board long before anyone has shown why.
  const bool is_early = 4 * board.empty_points().size() > 3 * size_.points();
  is_settled_ = !is_early && std::none_of(neutral.begin(), neutral.end(), is_open) &&
                agrees_with(ownership, mover);
}

bool PresentCount::agrees_with(std::span<const float> ownership, Color viewer) const {
  constexpr float sure = 0.5F;
  for (const Color color : {Color::black, Color::white}) {
    for (const Point point : areas_[color]) {
      const float owner = ownership[size_.index(point)];
      if ((color == viewer ? owner : -owner) < sure) return false;
    }
  }
  return true;
}

}  // namespace hoshi::detail::search
