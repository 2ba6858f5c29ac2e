#include "board/fast_check.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cstdint>
#include <utility>

#include "core/random.hpp"

namespace hoshi::detail::board {
namespace {

/// A board that knows only whether a chain has a liberty. It counts pseudo-liberties, the pairs of
/// a stone and an empty point beside it, which simply add up when chains join.
class PseudoLibertyBoard {
 public:
  explicit PseudoLibertyBoard(BoardSize size) {
    content_.fill(edge);
    for (int row = 0; row < size.rows(); ++row) {
      std::fill_n(&content_[cell_of({0, row})], size.columns(), empty);
    }
  }

  struct Losses {
    int own = 0;
    int opponent = 0;
  };

  bool is_empty(Point point) const { return content_[cell_of(point)] == empty; }
  std::uint32_t hash() const { return hash_; }

  Losses play(Color color, Point point) {
    const int cell = cell_of(point);
    const int own = static_cast<int>(color);
    int head = cell;
    int open = 0;
    for (const int side : sides) {
      const int chain = head_[cell + side];
      --liberties_[chain];
      open += content_[cell + side] == empty;
      head ^= (head ^ chain) & -static_cast<int>(content_[cell + side] == own);
    }
    content_[cell] = static_cast<std::uint8_t>(own);
    hash_ ^= keys[2 * cell + own];
    head_[cell] = static_cast<std::uint16_t>(head);
    next_[cell] = static_cast<std::uint16_t>(cell);
    std::swap(next_[cell], next_[head]);
    liberties_[cell] = length_[cell] = 0;
    liberties_[head] += open;
    ++length_[head];

    // One well-predicted branch for a move that neither joins two chains nor takes one.
    const auto joins = [&](int stone) { return (content_[stone] == own) & (head_[stone] != head); };
    const auto dies = [&](int stone) {
      return (content_[stone] == 1 - own) & (liberties_[head_[stone]] == 0);
    };
    unsigned busy_sides = 0;
    for (std::size_t i = 0; i < sides.size(); ++i) {
      busy_sides |= static_cast<unsigned>(joins(cell + sides[i]) | dies(cell + sides[i])) << i;
    }
    Losses losses;
    for (; busy_sides != 0; busy_sides &= busy_sides - 1) {
      const int stone = cell + sides[std::countr_zero(busy_sides)];
      if (joins(stone)) head = join(head, head_[stone]);
      if (dies(stone)) losses.opponent += remove(head_[stone]);
    }
    if (liberties_[head] == 0) losses.own = remove(head);
    return losses;
  }

 private:
  static constexpr int stride = max_side + 1;
  static constexpr int cells = (max_side + 2) * stride;
  static constexpr std::array<int, 4> sides{-stride, -1, 1, stride};
  static constexpr std::uint8_t empty = 2;  // After the two colours.
  static constexpr std::uint8_t edge = 3;
  static constexpr auto keys = [] {
    std::array<std::uint32_t, 2 * cells> table{};
    std::generate(table.begin(), table.end(), [random = Random(1)]() mutable {
      return static_cast<std::uint32_t>(random.next());
    });
    return table;
  }();

  static int cell_of(Point point) { return (point.row() + 1) * stride + point.column() + 1; }

  int join(int kept, int absorbed) {
    if (length_[kept] < length_[absorbed]) std::swap(kept, absorbed);
    for (int stone = absorbed; head_[stone] != kept; stone = next_[stone]) {
      head_[stone] = static_cast<std::uint16_t>(kept);
    }
    std::swap(next_[kept], next_[absorbed]);
    length_[kept] += length_[absorbed];
    liberties_[kept] += liberties_[absorbed];
    return kept;
  }

  int remove(int head) {
    for (int stone = head; content_[stone] != empty; stone = next_[stone]) {
      hash_ ^= keys[2 * stone + content_[stone]];
      content_[stone] = empty;
      head_[stone] = 0;
      for (const int side : sides) ++liberties_[head_[stone + side]];
    }
    return length_[head];
  }

  std::array<std::uint8_t, cells> content_;
  std::array<std::uint16_t, cells> head_{};  // 0, whose liberties mean nothing, without a stone.
  std::array<std::uint16_t, cells> next_;
  std::array<int, cells> length_;
  std::array<int, cells> liberties_{};
  std::uint32_t hash_ = 0;
};

/// Notices any hash that comes twice, in a game of ordinary length.
class SeenHashes {
 public:
  static constexpr std::size_t capacity = 2048;

  /// Adds the hash, and tells whether it was new.
  bool add(std::uint32_t hash) {
    const std::uint32_t* const first = hashes_.data();
    const std::size_t bit = hash % filter_.size();
    if (filter_[bit] && std::count(first, first + count_, hash) > 0) return false;
    filter_[bit] = true;
    hashes_[count_++] = hash;
    return true;
  }

 private:
  std::bitset<65536> filter_;
  std::array<std::uint32_t, capacity> hashes_;
  std::size_t count_ = 0;
};

}  // namespace

bool passes_fast_check(const Record& record, SuicideRule suicide) {
  if (!record.edits.empty() || record.moves.size() >= SeenHashes::capacity) return false;
  PseudoLibertyBoard board(record.size);
  const auto is_open = [&](Point point) {
    return record.size.contains(point) && board.is_empty(point);
  };
  for (const Color color : {Color::black, Color::white}) {
    for (const Point point : record.setup[color]) {
      if (!is_open(point)) return false;
      const PseudoLibertyBoard::Losses losses = board.play(color, point);
      if (losses.own + losses.opponent > 0) return false;
    }
  }

  // A ko that is retaken, and the suicide of one stone, repeat a hash too.
  SeenHashes seen;
  seen.add(board.hash());
  for (const Move& move : record.moves) {
    if (move.is_pass()) continue;
    if (!is_open(*move.point)) return false;
    const PseudoLibertyBoard::Losses losses = board.play(move.color, *move.point);
    if (losses.own > 0 && suicide == SuicideRule::forbidden) return false;
    if (!seen.add(board.hash())) return false;
  }
  return true;
}

}  // namespace hoshi::detail::board
