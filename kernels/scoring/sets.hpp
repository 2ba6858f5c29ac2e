// Set algebra on a PlaneBatch. Every board of the batch takes the same steps, so a loop runs until
// the last board is done, and a choice is a mask of boards.
//
// The operations are kept out of line: each is a loop, and the territory count uses hundreds.
#pragma once

#include "scoring/flood.hpp"

namespace hoshi::kernels::HOSHI_TARGET {

using Set = PlaneBatch;

/// `value` in the 32 bits of every board.
inline Bits broadcast32(std::uint32_t value) { return repeat(value * 0x100000001ULL); }

/// The mask of the boards whose number, which is below 2^30, is at least `least`.
inline Bits at_least(Bits numbers, int least) {
  const Bits carried = (numbers + broadcast32((1U << 30) - least)) & broadcast32(1U << 30);
  return carried - (carried >> 30);
}

template <class RowOf>
Set make_set(const Set& like, RowOf row_of) {
  Set result(like.rows());
  for (int row = 0; row < like.rows(); ++row) result[row] = row_of(row);
  return result;
}

[[gnu::noinline]] inline Set operator&(const Set& a, const Set& b) {
  return make_set(a, [&](int row) { return a[row] & b[row]; });
}
[[gnu::noinline]] inline Set operator|(const Set& a, const Set& b) {
  return make_set(a, [&](int row) { return a[row] | b[row]; });
}
[[gnu::noinline]] inline Set operator-(const Set& a, const Set& b) {
  return make_set(a, [&](int row) { return a[row] & ~b[row]; });
}

/// The set on the boards of a mask, and nothing on the others.
[[gnu::noinline]] inline Set masked(Bits boards, const Set& set) {
  return make_set(set, [&](int row) { return set[row] & boards; });
}

/// The mask of the boards on which the set has a point.
[[gnu::noinline]] inline Bits nonempty(const Set& set) {
  Bits columns = none();
  for (int row = 0; row < set.rows(); ++row) columns |= set[row];
  return at_least(columns, 1);
}

/// The number of points on each board.
[[gnu::noinline]] inline Bits size_of(const Set& set) { return set.sizes(); }

/// The first point in reading order.
[[gnu::noinline]] inline Set first(const Set& set) {
  Bits found = none();
  return make_set(set, [&](int row) {
    const Bits bits = set[row] & ~found;
    found |= at_least(bits, 1);
    return bits & ~((bits | broadcast32(1U << 30)) - broadcast32(1));
  });
}

struct Offset {
  int right;
  int down;
};

inline Offset operator-(Offset step) { return {-step.right, -step.down}; }

/// The points from which one step lands in the set. Like adjacent(), it may hold points off the
/// board, which the caller removes.
[[gnu::noinline]] inline Set shifted(const Set& set, Offset step) {
  return make_set(set, [&](int row) {
    const Bits bits = set[row + step.down];
    return step.right == 0 ? bits : step.right > 0 ? bits >> 1 : bits << 1;
  });
}

[[gnu::noinline]] inline Set adjacent(const Set& set) {
  return make_set(set, [&](int row) { return set.adjacent(row); });
}

/// The points with at least `least`, from 2 to 4, of their neighbours in the set.
[[gnu::noinline]] inline Set adjacent(const Set& set, int least) {
  return make_set(set, [&](int row) {
    const Bits one_across = set[row] << 1 | set[row] >> 1;
    const Bits both_across = set[row] << 1 & set[row] >> 1;
    const Bits one_along = set[row - 1] | set[row + 1];
    const Bits both_along = set[row - 1] & set[row + 1];
    if (least == 2) return both_across | both_along | (one_across & one_along);
    if (least == 3) return (both_across & one_along) | (both_along & one_across);
    return both_across & both_along;
  });
}

/// The seeds, and the points of `through` that are joined to them by such points.
[[gnu::noinline]] inline Set flood_from(const Set& seeds, const Set& through) {
  Set reached = make_set(seeds, [&](int row) { return seeds[row]; });
  flood(reached, through);
  return reached;
}

/// The mask of the boards on which the points are not all joined through `through`.
inline Bits are_disconnected(const Set& points, const Set& through) {
  return nonempty(points - flood_from(first(points), through));
}

/// Visits one point of each board at a time.
template <class Visit>
void for_each_point(Set rest, Visit visit) {
  while (any(nonempty(rest))) {
    const Set point = first(rest);
    visit(point);
    rest = rest - point;
  }
}

/// Visits, one of each board at a time, the connected components of `whole` that hold a seed.
template <class Visit>
void for_each_component(Set seeds, const Set& whole, Visit visit) {
  while (any(nonempty(seeds))) {
    const Set part = flood_from(first(seeds), whole);
    visit(part);
    seeds = seeds - part;
  }
}

}  // namespace hoshi::kernels::HOSHI_TARGET
