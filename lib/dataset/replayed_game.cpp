#include "dataset/replayed_game.hpp"

#include <algorithm>

#include "batch/kernel_layout.hpp"
#include "batch/layout_table.hpp"
#include "batch/planes.hpp"
#include "board/kernel_bridge.hpp"
#include "board/replay.hpp"

namespace hoshi::detail::dataset {

ReplayedGame::ReplayedGame(const Record& record, int first, int last)
    : terms_{record.size, record.rules.value(), record.komi.value(), record.handicap},
      kernels_{*board::best_kernels().stepping,
               batch::step_settings(record.size, terms_.rules, Layout::hoshi), terms_.rules},
      moves_(record.moves),
      nodes_(last + 1) {
  using batch::BatchNode;
  auto edit = record.edits.begin();
  if (edit != record.edits.end()) first = 0;
  nodes_[first] = std::make_shared<BatchNode>(kernels_, *replay(record, terms_.rules, first));
  for (int move = first + 1; move <= last; ++move) {
    BatchNode::Pointer& node = nodes_[move];
    node = std::make_shared<BatchNode>(kernels_, nodes_[move - 1], moves_[move - 1]);
    // As in replay(), a change of the stones begins a new history.
    for (; edit != record.edits.end() && edit->after_moves <= move; ++edit) {
      const Stones after = board::edited(stones(move), *edit);
      if (edit->after_moves < move || after == stones(move)) continue;
      node = std::make_shared<BatchNode>(
          kernels_, Game(*Board::from_stones(record.size, after, node->prisoners()),
                         edit->to_move.value_or(node->to_move()), terms_.rules));
    }
  }
}

float ReplayedGame::komi(int move) const {
  const int halves = terms_.komi.half_points();
  return static_cast<float>(mover(move) == Color::white ? halves : -halves) / 2;
}

Stones ReplayedGame::stones(int move) const {
  return board::from_kernel(nodes_[move]->position().entry.stones);
}

batch::KatagoInputs ReplayedGame::katago_inputs(int move, bool to_be_judged) const {
  const batch::BatchNode& node = *nodes_[move];
  const bool is_in_turn = mover(move) == node.to_move();
  if (is_in_turn && !(to_be_judged && node.is_over()))
    return batch::katago_inputs(node, terms_, &ladders_);
  // KataGo shows earlier moves only if the last was the opponent's.
  kernels::TreePosition position = is_in_turn ? node.position() : node.out_of_turn(kernels_);
  position.entry = {position.entry.stones, position.entry.to_move, false, kernels::no_point};
  return batch::katago_inputs(position, terms_);
}

void ReplayedGame::observe(std::span<const int> positions, Layout layout, Leaves& leaves,
                           bool to_be_judged) const {
  const BoardSize size = leaves.size = terms_.size;
  const std::size_t count = leaves.count = positions.size();
  const std::size_t elements = batch::element_count(layout, size);
  const std::size_t actions = size.points() + 1;
  leaves.planes.resize(count * elements);
  leaves.global_features.resize(layout == Layout::katago ? count * global_feature_count : 0);
  leaves.legal.resize(count * actions);
  leaves.komi.resize(count);
  leaves.handicap.assign(count, static_cast<std::int16_t>(terms_.handicap));

  for (std::size_t row = 0; row < count; ++row) {
    const int move = positions[row];
    const batch::BatchNode& node = *nodes_[move];
    const kernels::TreePosition position =
        mover(move) == node.to_move() ? node.position() : node.out_of_turn(kernels_);

    leaves.komi[row] = komi(move);
    batch::write_mask(position, size, layout, {&leaves.legal[row * actions], actions});
    const std::span planes(&leaves.planes[row * elements], elements);
    if (layout != Layout::katago) {
      batch::write_planes(position, size, layout, planes);
      continue;
    }
    const batch::KatagoInputs inputs = katago_inputs(move, to_be_judged);
    batch::write_planes(inputs, size, planes);
    std::ranges::copy(inputs.globals, &leaves.global_features[row * global_feature_count]);
  }
}

}  // namespace hoshi::detail::dataset
