#include "harness/plugin/batches.hpp"

#include <array>
#include <bit>

#include "core/random.hpp"
#include "harness/cases/single_board.hpp"

namespace hoshi::bench {

std::vector<std::uint8_t> to_bytes(BoardSize size, const Stones& stones) {
  std::vector<std::uint8_t> bytes(size.points(), HOSHI_EMPTY);
  for (const Point point : stones.black) bytes[size.index(point)] = HOSHI_BLACK;
  for (const Point point : stones.white) bytes[size.index(point)] = HOSHI_WHITE;
  return bytes;
}

ReplayBatch::ReplayBatch(std::span<const MoveSequence> given)
    : size(given.front().size),
      played(given.size(), unwritten),
      boards(given.size() * size.points(), static_cast<std::uint8_t>(unwritten)) {
  for (const MoveSequence& line : given) {
    for (const Move& move : line.moves) moves.push_back(number_of(move, size));
  }
  const std::int16_t* first = moves.data();
  for (const MoveSequence& line : given) {
    lines.push_back({first, static_cast<std::int32_t>(line.moves.size())});
    first += line.moves.size();
  }
}

std::size_t ReplayBatch::run(const hoshi_kernel& kernel) {
  kernel.replay(size.columns(), lines.size(), lines.data(), played.data(), boards.data());
  return moves.size();
}

ScoreBatch::ScoreBatch(BoardSize board_size, std::span<const Stones> positions)
    : size(board_size), leads(positions.size(), unwritten) {
  for (const Stones& stones : positions) {
    const std::vector<std::uint8_t> board = to_bytes(size, stones);
    boards.insert(boards.end(), board.begin(), board.end());
    planes.push_back(std::bit_cast<hoshi_planes>(stones));
  }
}

std::size_t ScoreBatch::run(const hoshi_kernel& kernel) {
  kernel.score(size.columns(), leads.size(), boards.data(), planes.data(), leads.data());
  return leads.size();
}

std::size_t PlayoutBatch::run(const hoshi_kernel& kernel, std::uint64_t seed) {
  kernel.playouts(size.columns(), leads.size(), seed, lengths.data(), leads.data(),
                  moves.empty() ? nullptr : moves.data());
  return leads.size();
}

std::size_t PlayoutBatch::run(const hoshi_board& functions, const void* board, std::uint64_t seed) {
  std::array<std::int16_t, HOSHI_MOVES_PER_POINT * max_side * max_side> unread;
  for (std::size_t game = 0; game < leads.size(); ++game) {
    std::int16_t* const row = moves.empty() ? unread.data() : &moves[game * move_cap(size)];
    lengths[game] = functions.playout(board, detail::key_of(seed, game), row, &leads[game]);
  }
  return leads.size();
}

}  // namespace hoshi::bench
