#include "harness/plugin/batches.hpp"

#include <algorithm>
#include <bit>

namespace hoshi::bench {
namespace {

/// Filled with what is never a right answer, so that an unwritten one shows.
template <class T>
SharedArray<T> unwritten(std::size_t count) {
  SharedArray<T> array(count);
  std::ranges::fill(array, static_cast<T>(-9999));
  return array;
}

}  // namespace

PointBytes to_bytes(BoardSize size, const Stones& stones) {
  PointBytes bytes(size.points(), HOSHI_EMPTY);
  for (const Point point : stones.black) bytes[size.index(point)] = HOSHI_BLACK;
  for (const Point point : stones.white) bytes[size.index(point)] = HOSHI_WHITE;
  return bytes;
}

ReplayBatch::ReplayBatch(std::span<const MoveSequence> lines)
    : size_(lines.front().size),
      played_(unwritten<std::int32_t>(lines.size())),
      boards_(unwritten<std::uint8_t>(lines.size() * size_.points())) {
  for (const MoveSequence& line : lines) {
    for (const Move& move : line.moves) {
      moves_.push_back(
          static_cast<std::int16_t>(move.point ? size_.index(*move.point) : HOSHI_PASS));
    }
  }
  const std::int16_t* first = moves_.data();
  for (const MoveSequence& line : lines) {
    lines_.push_back({first, static_cast<std::int32_t>(line.moves.size())});
    first += line.moves.size();
  }
}

void ReplayBatch::run(const hoshi_kernel& kernel, std::size_t first, std::size_t count) const {
  kernel.replay(size_.columns(), count, &lines_[first], &played_[first],
                &boards_[first * size_.points()]);
}

PluginAnswer ReplayBatch::answer(std::size_t index) const {
  const std::span board = boards_.subspan(index * size_.points(), size_.points());
  return {played_[index], {board.begin(), board.end()}};
}

ScoreBatch::ScoreBatch(std::span<const MoveSequence> lines)
    : size_(lines.front().size), leads_(unwritten<std::int32_t>(lines.size())) {
  for (const MoveSequence& line : lines) {
    const PointBytes board = to_bytes(size_, line.setup);
    boards_.insert(boards_.end(), board.begin(), board.end());
    planes_.push_back(std::bit_cast<hoshi_planes>(line.setup));
  }
}

void ScoreBatch::run(const hoshi_kernel& kernel, std::size_t first, std::size_t count) const {
  kernel.score(size_.columns(), count, &boards_[first * size_.points()], &planes_[first],
               &leads_[first]);
}

PlayoutBatch::PlayoutBatch(BoardSize board_size, std::size_t count, Log log)
    : size(board_size),
      lengths(unwritten<std::int32_t>(count)),
      leads(unwritten<std::int32_t>(count)),
      moves(unwritten<std::int16_t>(log == Log::moves ? count * cap() : 0)) {}

void PlayoutBatch::run(const hoshi_kernel& kernel, std::uint64_t seed) const {
  kernel.playouts(size.columns(), lengths.size(), seed, lengths.data(), leads.data(),
                  moves.empty() ? nullptr : moves.data());
}

}  // namespace hoshi::bench
