// Finds a back end's kernels, and converts between the library's types and those of kernels/.
#pragma once

#include <bit>
#include <optional>

#include "hoshi/backend.hpp"
#include "hoshi/point_set.hpp"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"
#include "hoshi_kernels/kernels.hpp"

namespace hoshi::detail::board {

/// Fails unless is_available(backend).
Result<void> check_available(Backend backend);

/// Fails for the options of Rules that no kernel follows.
Result<void> check_kernel_rules(const Rules& rules);

/// The back end must be an instruction set: neither `automatic` nor `reference`.
constexpr kernels::Target to_kernel(Backend backend) {
  return static_cast<kernels::Target>(static_cast<int>(backend) -
                                      static_cast<int>(Backend::scalar));
}
static_assert(to_kernel(Backend::neon) == kernels::Target::neon);

/// Returns a family's entry points on the fastest back end.
template <class Family = kernels::Table>
const Family& best_kernels() {
  static const Family* const best = kernels::find<Family>(to_kernel(best_backend()));
  return *best;
}

/// Returns a family's entry points on a back end, or null for the reference. Fails if the back end
/// is not available.
template <class Family = kernels::Table>
Result<const Family*> kernels_of(Backend backend) {
  if (backend == Backend::automatic) return &best_kernels<Family>();
  if (const auto usable = check_available(backend); !usable) return usable.error();
  return backend == Backend::reference ? nullptr : kernels::find<Family>(to_kernel(backend));
}

inline kernels::Side to_kernel(Color color) { return static_cast<kernels::Side>(color); }
inline kernels::Ko to_kernel(KoRule rule) { return static_cast<kernels::Ko>(rule); }
inline kernels::Vertex to_kernel(std::optional<Point> point) {
  if (!point) return kernels::no_point;
  return static_cast<kernels::Vertex>(point->row() * kernels::vertex_stride + point->column());
}
inline kernels::Shape to_kernel(BoardSize size) { return {size.columns(), size.rows()}; }
inline kernels::Plane to_kernel(const PointSet& set) { return std::bit_cast<kernels::Plane>(set); }
inline kernels::Planes to_kernel(const Stones& stones) {
  return std::bit_cast<kernels::Planes>(stones);
}

inline kernels::Start start_without_past(const Stones& stones, Color to_move) {
  return {to_kernel(stones), to_kernel(to_move), kernels::no_point, kernels::no_point};
}

inline Color from_kernel(kernels::Side side) { return static_cast<Color>(side); }
inline std::optional<Point> from_kernel(kernels::Vertex vertex) {
  if (vertex == kernels::no_point) return std::nullopt;
  return Point(vertex % kernels::vertex_stride, vertex / kernels::vertex_stride);
}
inline PointSet from_kernel(const kernels::Plane& plane) { return std::bit_cast<PointSet>(plane); }
inline Stones from_kernel(const kernels::Planes& planes) { return std::bit_cast<Stones>(planes); }

}  // namespace hoshi::detail::board
