#include "env/stepper.hpp"

#include <fmt/format.h>

#include "batch/batch_node.hpp"
#include "board/kernel_bridge.hpp"

namespace hoshi::detail::env {

Stepper::Stepper(const VectorEnvOptions& options, const kernels::StepTable& table)
    : table_(&table),
      size_(options.size),
      format_(batch::observation_format(options.layout)),
      observation_bytes_(batch::observation_bytes(options.layout, size_)),
      games_{batch::step_settings(size_, options.rules, options.layout, options.max_moves.value()),
             options.num_envs} {}

Result<Stepper> Stepper::create(const VectorEnvOptions& options) {
  const auto table = batch::stepping_kernels(options.backend, options.rules);
  if (!table) return table.error();
  Stepper stepper(options, **table);
  const std::size_t bytes = stepper.table_->bytes(stepper.games_.settings, options.num_envs);
  stepper.memory_ = os::allocate_pages(bytes);
  if (!stepper.memory_) {
    return Error{fmt::format("no memory for {} games ({} MB): use fewer, or a lower max_moves",
                             options.num_envs, bytes / 1'000'000),
                 ErrorKind::limit_exceeded};
  }
  stepper.games_.memory = stepper.memory_.get();
  return stepper;
}

void Stepper::start(std::size_t index, const Stones& stones, Color to_move) {
  table_->start(games_, index, board::start_without_past(stones, to_move));
}

void Stepper::start(std::size_t index, const GameBatch& batch) {
  table_->start(games_, index, batch.detail_node(index).start());
}

std::size_t Stepper::find_illegal(const std::int32_t* actions) const {
  return table_->find_illegal(games_, {0, games_.count}, actions);
}

void Stepper::step(Range range, const std::int32_t* actions) {
  table_->step(games_, range, actions + range.first);
}

void Stepper::write_masks(Range range, bool* masks) const {
  table_->legal_mask(games_, range,
                     reinterpret_cast<std::uint8_t*>(masks + range.first * action_count()));
}

void Stepper::write_planes(Range range, std::byte* planes) const {
  table_->observe(games_, range, format_, planes + range.first * observation_bytes_);
}

void Stepper::choose(const std::uint64_t* words, std::int32_t* actions) const {
  table_->choose(games_, {0, games_.count}, words, actions);
}

Ending Stepper::ending(std::size_t index) const {
  kernels::Snapshot snapshot;
  table_->read(games_, index, snapshot);
  return {.size = size_,
          .stones = board::from_kernel(snapshot.stones),
          .prisoners = {snapshot.prisoners[kernels::black], snapshot.prisoners[kernels::white]}};
}

}  // namespace hoshi::detail::env
