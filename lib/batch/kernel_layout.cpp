#include "batch/kernel_layout.hpp"

#include <algorithm>

#include "batch/layout_table.hpp"
#include "board/kernel_bridge.hpp"

namespace hoshi::detail::batch {

Result<const kernels::StepTable*> stepping_kernels(Backend backend) {
  const auto table = board::kernels_of(backend);
  if (!table) return table.error();
  if (*table != nullptr) return (*table)->stepping;
  return Error{
      "batches and the environment do not run on the back end 'reference': use auto or scalar",
      ErrorKind::unsupported};
}

Result<const kernels::StepTable*> stepping_kernels(Backend backend, const Rules& rules) {
  if (const auto known = board::check_kernel_rules(rules); !known) return known.error();
  return stepping_kernels(backend);
}

std::size_t observation_bytes(Layout layout, BoardSize size) {
  return element_count(layout, size) * (has_floats(layout) ? sizeof(float) : 1);
}

kernels::ObservationFormat observation_format(Layout layout) {
  using enum kernels::Packing;
  const std::span<const Channel> channels = table_of(layout).planes;
  return {channels.data(), static_cast<int>(channels.size()),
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
              table.planes, [](Channel plane) { return plane.shows == Feature::own; }),
          .allows_ko_retake = !rules.basic_ko,
          .repetition_ends_game = rules.repetition_ends_game};
}

}  // namespace hoshi::detail::batch
