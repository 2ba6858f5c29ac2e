#include "generic/stepping/batch.hpp"
#include "targets/entry_points.hpp"

namespace hoshi::kernels::HOSHI_TARGET {
namespace stepping {
namespace {

/// Calls `work` with the narrowest Batch that has a bit for each point and one for the pass.
template <class Work>
auto with_batch(const Games& games, Work work) {
  const int actions = games.settings.shape.columns * games.settings.shape.rows + 1;
  if (actions <= Bitboard<2>::capacity) return work(Batch<2>(games));
  if (actions <= Bitboard<8>::capacity) return work(Batch<8>(games));
  return work(Batch<16>(games));
}

std::size_t size_of(const StepSettings& settings, std::size_t count) {
  return with_batch({settings, count, nullptr}, [&](auto batch) { return batch.offset_of(count); });
}

void start(const Games& games, std::size_t index, const Planes& stones, Side to_move) {
  with_batch(games, [&](auto batch) { batch.start(index, stones, to_move); });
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

}  // namespace
}  // namespace stepping

const StepTable step_table{stepping::size_of, stepping::start,      stepping::find_illegal,
                           stepping::step,    stepping::legal_mask, stepping::observe,
                           stepping::choose,  stepping::read};

}  // namespace hoshi::kernels::HOSHI_TARGET
