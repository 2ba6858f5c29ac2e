#include "dataset/plane_changes.hpp"

#include <bit>
#include <cstring>

namespace hoshi::detail::dataset {

static_assert(std::endian::native == std::endian::little);
static_assert(sizeof(PointSet) == max_side * sizeof(std::uint32_t));

PlaneChanges::PlaneChanges(Layout layout)
    : table_(&batch::table_of(layout)), now_(table_->planes.size() + 1), last_{now_, now_} {}

void PlaneChanges::advance(const batch::PlaneInputs& position) {
  const std::size_t planes = table_->planes.size();
  const auto keep = [&](std::size_t plane, const PointSet& points) {
    std::memcpy(now_[plane].data(), &points, sizeof points);
  };
  for (std::size_t plane = 0; plane < planes; ++plane) {
    batch::with_points_of(table_->planes[plane], position,
                          [&](const PointSet& points) { keep(plane, points); });
  }
  keep(planes, position.legal);

  std::vector<Words>& last = last_[position.to_move];
  const int words = (position.size.rows() + 1) / 2;
  const int columns = position.size.columns();
  changes_.clear();
  for (std::size_t plane = 0; plane <= planes; ++plane) {
    in_planes_ = changes_.size();
    // Which words differ cannot be predicted, so they are found without a branch.
    unsigned differing = 0;
    for (int word = words - 1; word >= 0; --word) {
      differing = 2 * differing + (now_[plane][word] != last[plane][word] ? 1 : 0);
    }
    for (; differing != 0; differing &= differing - 1) {
      const int word = std::countr_zero(differing);
      for (auto bits = now_[plane][word] ^ last[plane][word]; bits != 0; bits &= bits - 1) {
        const int bit = std::countr_zero(bits);
        const int point = (2 * word + bit / 32) * columns + bit % 32;
        changes_.push_back({static_cast<std::uint16_t>(plane), static_cast<std::uint16_t>(point)});
      }
    }
  }
  last.swap(now_);
}

}  // namespace hoshi::detail::dataset
