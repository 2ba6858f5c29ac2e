#include "batch/planes.hpp"

#include "batch/batch_node.hpp"
#include "batch/katago_inputs.hpp"
#include "batch/kernel_layout.hpp"
#include "batch/layout_table.hpp"
#include "board/kernel_bridge.hpp"

namespace hoshi {
namespace detail::batch {

// A position has its legal points with it, so the kernels read no rules here.

void write_planes(const kernels::TreePosition& position, BoardSize size, Layout layout,
                  std::span<std::uint8_t> out) {
  kernels::ObservationFormat format = observation_format(layout);
  if (has_floats(layout)) format.packing = kernels::Packing::planes_of_bytes;
  const kernels::TreePosition* const one = &position;
  board::best_kernels().stepping->observe_positions(step_settings(size, {}, layout), &one, 1,
                                                    format, out.data());
}

void write_mask(const kernels::TreePosition& position, BoardSize size, Layout layout,
                std::span<std::uint8_t> out) {
  const kernels::TreePosition* const one = &position;
  board::best_kernels().stepping->mask_positions(step_settings(size, {}, layout), &one, 1,
                                                 out.data());
}

}  // namespace detail::batch

std::vector<std::uint8_t> observe(const Game& game, Layout layout) {
  using namespace detail::batch;
  const GameBatch one = *GameBatch::from_games({&game, 1});
  std::vector<std::uint8_t> planes(element_count(layout, one.board_size()));
  if (layout == Layout::katago) {
    write_planes(katago_inputs(one, 0), one.board_size(), planes);
  } else {
    write_planes(one.detail_node(0).position(), one.board_size(), layout, planes);
  }
  return planes;
}

}  // namespace hoshi
