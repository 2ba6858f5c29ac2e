#include "batch/kernel_layout.hpp"

#include <algorithm>
#include <array>

#include "batch/layout_table.hpp"
#include "board/kernel_bridge.hpp"

namespace hoshi::detail::batch {
namespace {

static_assert(max_history <= kernels::positions_kept);
static_assert(max_liberties <= kernels::liberties_told_apart);

kernels::Channel::Shows channel_of(Feature feature) {
  using Shows = kernels::Channel::Shows;
  switch (feature) {
    case Feature::own: return Shows::own;
    case Feature::other: return Shows::other;
    case Feature::black: return Shows::black_stones;
    case Feature::white: return Shows::white_stones;
    case Feature::empty: return Shows::empty;
    case Feature::own_liberties: return Shows::own_liberties;
    case Feature::other_liberties: return Shows::other_liberties;
    case Feature::banned: return Shows::banned;
    case Feature::black_to_move: return Shows::black_to_move;
    case Feature::white_to_move: return Shows::white_to_move;
    case Feature::after_pass: return Shows::after_pass;
    case Feature::ones: break;
  }
  return Shows::ones;
}

}  // namespace

Result<const kernels::StepTable*> stepping_kernels(Backend backend, const Rules& rules) {
  if (const auto known = board::check_kernel_rules(rules); !known) return known.error();
  const auto table = board::kernels_of(backend);
  if (!table) return table.error();
  if (*table != nullptr) return (*table)->stepping;
  return Error{
      "batches and the environment do not run on the back end 'reference': use auto or scalar",
      ErrorKind::unsupported};
}

std::size_t observation_bytes(Layout layout, BoardSize size) {
  return table_of(layout).planes.size() * size.points() * (has_floats(layout) ? sizeof(float) : 1);
}

kernels::ObservationFormat observation_format(Layout layout) {
  static const auto channels = [] {
    std::array<std::vector<kernels::Channel>, static_cast<int>(Layout::hoshi) + 1> all;
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (const auto [feature, n] : table_of(static_cast<Layout>(i)).planes)
        all[i].push_back({channel_of(feature), n});
    }
    return all;
  }();
  using enum kernels::Packing;
  const std::vector<kernels::Channel>& own = channels[static_cast<int>(layout)];
  return {own.data(), static_cast<int>(own.size()),
          table_of(layout).planes_last ? points_of_bytes
          : has_floats(layout)         ? planes_of_floats
                                       : planes_of_bytes};
}

kernels::StepSettings step_settings(BoardSize size, const Rules& rules, Layout layout,
                                    int max_moves) {
  const LayoutTable& table = table_of(layout);
  return {.shape = board::to_kernel(size),
          .ko = board::to_kernel(rules.ko),
          .suicide = static_cast<kernels::Suicide>(rules.suicide),
          .max_moves = max_moves,
          .bottom_up = table.bottom_up,
          .keeps_past = std::ranges::any_of(
              table.planes, [](Plane plane) { return plane.feature == Feature::own; })};
}

}  // namespace hoshi::detail::batch
