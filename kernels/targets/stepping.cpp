// One instruction set's stepping kernels.
#include "stepping/batch.hpp"
#include "stepping/positions.hpp"
#include "targets/entry_points.hpp"

namespace hoshi::kernels::HOSHI_TARGET {
namespace stepping {
namespace {

template <class Work>
auto with_batch(const Games& games, Work work) {
  return with_bitboard_for(games.settings.shape,
                           [&]<int words>() { return work(Batch<words>(games)); });
}

template <class Work>
auto with_positions(const StepSettings& settings, Work work) {
  return with_bitboard_for(settings.shape,
                           [&]<int words>() { return work(TreePositions<words>(settings)); });
}

std::size_t size_of(const StepSettings& settings, std::size_t count) {
  return with_batch({settings, count, nullptr}, [&](auto batch) { return batch.offset_of(count); });
}

void start(const Games& games, std::size_t index, const Start& position) {
  with_batch(games, [&](auto batch) { batch.start(index, position); });
}

std::size_t find_illegal(const Games& games, GameRange range, const std::int32_t* actions) {
  return with_batch(games, [&](auto batch) { return batch.find_illegal(range, actions); });
}

void step(const Games& games, GameRange range, const std::int32_t* actions) {
  with_batch(games, [&](auto batch) { batch.step(range, actions); });
}

void legal_mask(const Games& games, GameRange range, std::uint8_t* masks) {
  with_batch(games, [&](auto batch) { batch.legal_mask(range, masks); });
}

void observe(const Games& games, GameRange range, const ObservationFormat& format, void* out) {
  with_batch(games, [&](auto batch) { batch.observe(range, format, out); });
}

void choose(const Games& games, GameRange range, const std::uint64_t* words,
            std::int32_t* actions) {
  with_batch(games, [&](auto batch) { batch.choose(range, words, actions); });
}

void read(const Games& games, std::size_t index, Snapshot& snapshot) {
  with_batch(games, [&](auto batch) { batch.read(index, snapshot); });
}

Vertex complete(const StepSettings& settings, TreePosition& position) {
  return with_positions(settings, [&](auto kernel) { return kernel.complete(position); });
}

void advance(const StepSettings& settings, const TreePosition& parent, Vertex move,
             TreePosition& child) {
  with_positions(settings, [&](auto kernel) { kernel.advance(parent, move, child); });
}

void mask_positions(const StepSettings& settings, const TreePosition* const* positions,
                    std::size_t count, std::uint8_t* masks) {
  with_positions(settings, [&](auto kernel) { kernel.legal_mask(positions, count, masks); });
}

void observe_positions(const StepSettings& settings, const TreePosition* const* positions,
                       std::size_t count, const ObservationFormat& format, void* out) {
  with_positions(settings, [&](auto kernel) { kernel.observe(positions, count, format, out); });
}

}  // namespace
}  // namespace stepping

const StepTable step_table{
    stepping::size_of,    stepping::start,   stepping::find_illegal,   stepping::step,
    stepping::legal_mask, stepping::observe, stepping::choose,         stepping::read,
    stepping::complete,   stepping::advance, stepping::mask_positions, stepping::observe_positions};

}  // namespace hoshi::kernels::HOSHI_TARGET
