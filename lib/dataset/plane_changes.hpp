// Incremental encoding of planes. From one of a player's turns to the next, only a few dozen
// elements of the planes change. So a game is encoded by flipping those, wherever a layout and an
// orientation put them.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "batch/planes.hpp"

namespace hoshi::detail::dataset {

struct Element {
  std::uint16_t plane;
  std::uint16_t point;  ///< In reading order.
};

class PlaneChanges {
 public:
  explicit PlaneChanges(Layout layout);

  /// Compares a position with its mover's last one, or else with planes of zeros.
  void advance(const batch::PlaneInputs& position);

  std::span<const Element> planes() const { return {changes_.data(), in_planes_}; }
  std::span<const Element> mask() const { return std::span(changes_).subspan(in_planes_); }

 private:
  /// Two rows of a plane each.
  using Words = std::array<std::uint64_t, (max_side + 1) / 2>;

  const batch::LayoutTable* table_;
  std::vector<Words> now_;  // The mask follows the planes.
  ByColor<std::vector<Words>> last_;
  std::vector<Element> changes_;
  std::size_t in_planes_ = 0;
};

}  // namespace hoshi::detail::dataset
