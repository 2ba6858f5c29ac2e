// A chain with its life-and-death status.
#pragma once

#include <cstdint>

#include "hoshi/color.hpp"
#include "hoshi/point_set.hpp"

namespace hoshi::detail::life {

/// A chain of the position being judged, and what is known of it so far.
struct Chain {
  enum class Status : std::uint8_t {
    alive,
    dead,
    unsettled,  ///< It lives or dies by who moves, or nothing clear is known.
    ko,         ///< Unsettled, and ko threats do more for it than the first move.
  };

  Color color = Color::black;
  PointSet stones;
  /// How surely it keeps its points, from 0 to 1.
  double survival = 0;
  Status status = Status::unsettled;

  bool is_open() const { return status == Status::unsettled || status == Status::ko; }
};

}  // namespace hoshi::detail::life
