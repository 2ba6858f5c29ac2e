#include "hoshi/board.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <type_traits>
#include <utility>

#include "board/stones.hpp"
#include "board/zobrist.hpp"

namespace hoshi {

static_assert(std::is_trivially_copyable_v<Board>);

namespace {

/// Four numbers below 2¹⁵ in one word, one for each side of a cell. What lies beside a move cannot
/// be predicted, so the sides are judged together and without a branch.
class PerSide {
 public:
  PerSide(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d)
      : word_(a | b << 16 | c << 32 | d << 48) {}

  bool any() const { return word_ != 0; }
  unsigned sum() const { return static_cast<unsigned>(word_ * ones >> 48); }
  /// Returns the first number that is not 0, or else 0.
  int first() const {
    return static_cast<std::uint16_t>(word_ >> (std::countr_zero(word_ | 1ULL << 63) & 48));
  }

  /// Keeps the numbers on the sides where `keys` has `key`, and clears the others.
  PerSide where(PerSide keys, unsigned key) const { return PerSide(word_ & keys.equals(key)); }
  PerSide without(unsigned number) const { return PerSide(word_ & ~equals(number)); }

 private:
  static constexpr std::uint64_t ones = 0x0001000100010001;
  static constexpr std::uint64_t tops = ones << 15;

  explicit PerSide(std::uint64_t word) : word_(word) {}

  std::uint64_t equals(unsigned number) const {
    const std::uint64_t same = (tops - (word_ ^ number * ones)) & tops;
    return same - (same >> 15);
  }

  std::uint64_t word_;
};

}  // namespace

/// The heads of up to four chains. One may be there several times.
class Board::ChainSet {
 public:
  explicit ChainSet(PerSide heads) : heads_(heads) {}

  bool empty() const { return !heads_.any(); }

  /// Takes out one chain and returns its head, or 0.
  int take() {
    const int head = heads_.first();
    heads_ = heads_.without(head);
    return head;
  }

 private:
  PerSide heads_;
};

/// The four sides of a cell.
struct Board::Surroundings {
  PerSide heads;
  PerSide contents;
  PerSide in_atari;  ///< The content if it is a stone in atari.

  bool captures(Color color) const {
    return (in_atari.sum() & count_bits(content_of(opponent(color)))) != 0;
  }

  bool is_suicide(Color color) const {
    const unsigned safe = contents.sum() - in_atari.sum();
    return ((safe & count_bits(Content(content_of(color) | empty))) == 0) & !captures(color);
  }

  ChainSet chains(Color color) const { return ChainSet(heads.where(contents, content_of(color))); }
  ChainSet chains_in_atari(Color color) const {
    return ChainSet(heads.where(in_atari, content_of(color)));
  }
};

inline Board::Surroundings Board::surroundings_of(Cell cell) const {
  const auto read = [&](auto value) {
    return PerSide(value(cell - stride), value(cell - 1), value(cell + 1), value(cell + stride));
  };
  const PerSide contents = read([&](Cell side) { return content_[side]; });
  const PerSide liberties = read([&](Cell side) { return liberties_[head_[side]]; });
  return {read([&](Cell side) { return head_[side]; }), contents, contents.where(liberties, 1)};
}

inline std::uint64_t Board::key(Color color, Cell cell) {
  return detail::board::zobrist_keys[2 * (cell - stride) + static_cast<int>(color)];
}

template <class Visit>
void Board::for_each_stone(Cell head, Visit visit) const {
  Cell stone = head;
  do {
    visit(stone);
    stone = next_[stone];
  } while (stone != head);
}

/// Calls `visit(color, cell)` for each stone that a move would add or remove.
template <class Visit>
void Board::for_each_change(Color color, Cell cell, Visit visit) const {
  const Surroundings beside = surroundings_of(cell);
  const bool suicide = beside.is_suicide(color);
  if (!suicide) visit(color, cell);
  const Color loser = suicide ? color : opponent(color);
  for (ChainSet dead = beside.chains_in_atari(loser); !dead.empty();) {
    for_each_stone(dead.take(), [&](Cell stone) { visit(loser, stone); });
  }
}

Board::Board(BoardSize size) : size_(size) {
  for (int row = 0; row < size.rows(); ++row) {
    std::fill_n(&content_[cell_of({0, row})], size.columns(), Content::empty);
  }
}

Result<Board> Board::from_stones(BoardSize size, const Stones& stones, ByColor<int> prisoners) {
  if (const auto checked = detail::board::check_stones(size, stones); !checked)
    return checked.error();
  Board board(size);
  board.prisoners_ = prisoners;
  for (const Color color : {Color::black, Color::white}) {
    for (const Point point : stones[color])
      board.add_stone(color, cell_of(point), board.surroundings_of(cell_of(point)), nullptr);
  }
  for (const Point point : stones.black | stones.white) {
    if (board.liberties(point) == 0) return detail::board::no_liberty_at(point, size);
  }
  return board;
}

PointSet Board::chain(Point point) const {
  PointSet found;
  if (at(point)) for_each_stone(cell_of(point), [&](Cell stone) { found.insert(point_of(stone)); });
  return found;
}

PointSet Board::liberty_points(Point point) const {
  PointSet found;
  if (!at(point)) return found;
  for_each_stone(cell_of(point), [&](Cell stone) {
    for (const int side : sides) {
      if (content_[stone + side] == Content::empty) found.insert(point_of(stone + side));
    }
  });
  return found;
}

std::optional<Point> Board::ko_point(Color color) const {
  if (ko_cell_ == 0 || color != ko_banned_) return std::nullopt;
  return point_of(ko_cell_);
}

inline Verdict Board::judge(Color color, Cell cell, const Surroundings& beside,
                            SuicideRule suicide) const {
  if (content_[cell] != Content::empty) return Verdict::occupied;
  if (beside.is_suicide(color)) {
    const bool allowed = suicide == SuicideRule::any ||
                         (suicide == SuicideRule::multi_stone && !beside.chains(color).empty());
    return allowed ? Verdict::legal : Verdict::suicide;
  }
  return cell == ko_cell_ && color == ko_banned_ ? Verdict::ko : Verdict::legal;
}

Verdict Board::check(Color color, Point point, SuicideRule suicide) const {
  if (!size_.contains(point)) return Verdict::off_board;
  return judge(color, cell_of(point), surroundings_of(cell_of(point)), suicide);
}

PointSet Board::legal_moves(Color color, SuicideRule suicide) const {
  // A point beside an empty point is legal, so only the few others need a closer look.
  const PointSet vacant = empty_points();
  PointSet legal = vacant;
  for (int row = 0; row < size_.rows(); ++row) {
    std::uint32_t open = vacant.row(row) << 1 | vacant.row(row) >> 1;
    if (row > 0) open |= vacant.row(row - 1);
    if (row + 1 < size_.rows()) open |= vacant.row(row + 1);
    for (std::uint32_t rest = vacant.row(row) & ~open; rest != 0; rest &= rest - 1) {
      const Point point(std::countr_zero(rest), row);
      if (check(color, point, suicide) != Verdict::legal) legal.erase(point);
    }
  }
  return legal;
}

[[gnu::flatten]] Verdict Board::play(Color color, Point point, SuicideRule suicide) {
  if (!size_.contains(point)) return Verdict::off_board;
  const Cell cell = cell_of(point);
  const Surroundings beside = surroundings_of(cell);
  const Verdict verdict = judge(color, cell, beside, suicide);
  if (verdict == Verdict::legal) play_stone(color, cell, beside, nullptr);
  return verdict;
}

[[gnu::flatten]] void Board::play_unchecked(Color color, Point point) {
  play_stone(color, cell_of(point), surroundings_of(cell_of(point)), nullptr);
}

[[gnu::flatten]] Board::Undo Board::play_undoably(Color color, std::optional<Point> point) {
  Undo undo;
  undo.hash_ = hash_;
  undo.prisoners_ = prisoners_;
  undo.last_removal_ = last_removal_;
  undo.ko_cell_ = ko_cell_;
  undo.ko_banned_ = ko_banned_;
  undo.color_ = color;
  if (!point) {
    pass();
    return undo;
  }
  const auto cell = undo.cell_ = static_cast<std::uint16_t>(cell_of(*point));
  undo.next_ = next_[cell];
  for (std::size_t i = 0; i < undo.chains_.size(); ++i) {
    const std::uint16_t head = i < sides.size() ? head_[cell + sides[i]] : cell;
    undo.chains_[i] = {head, length_[head], liberties_[head]};
  }
  play_stone(color, cell, surroundings_of(cell), &undo);
  return undo;
}

void Board::undo(const Undo& move) {
  if (const Cell cell = move.cell_; cell != 0) {
    const Color loser = content_[cell] == Content::empty ? move.color_ : opponent(move.color_);
    for (const int head : last_removal_.heads) {
      if (head == 0) break;
      restore_chain(head, loser);
    }
    for (int i = move.join_count_ - 1; i >= 0; --i) {
      const std::uint16_t absorbed = move.joins_[i][1];
      std::swap(next_[move.joins_[i][0]], next_[absorbed]);
      for_each_stone(absorbed, [&](Cell stone) { head_[stone] = absorbed; });
    }
    for (const auto [head, length, liberties] : move.chains_) {
      length_[head] = length;
      liberties_[head] = liberties;
    }
    content_[cell] = Content::empty;
    head_[cell] = 0;
    next_[cell] = move.next_;
    stones_[move.color_].erase(point_of(cell));
  }
  hash_ = move.hash_;
  prisoners_ = move.prisoners_;
  last_removal_ = move.last_removal_;
  ko_cell_ = move.ko_cell_;
  ko_banned_ = move.ko_banned_;
}

void Board::restore_chain(int head, Color color) {
  for_each_stone(head, [&](Cell stone) {
    content_[stone] = content_of(color);
    head_[stone] = static_cast<std::uint16_t>(head);
    stones_[color].insert(point_of(stone));
    change_liberties_beside(stone, -1);
  });
}

PointSet Board::captured() const {
  PointSet stones;
  for (const int head : last_removal_.heads) {
    if (head == 0) break;
    for_each_stone(head, [&](Cell stone) { stones.insert(point_of(stone)); });
  }
  return stones;
}

inline void Board::play_stone(Color color, Cell cell, const Surroundings& beside, Undo* undo) {
  add_stone(color, cell, beside, undo);
  pass();
  if (beside.captures(color)) {
    capture(color, cell, beside.chains_in_atari(opponent(color)));
  } else if (liberties_[head_[cell]] == 0) [[unlikely]] {
    prisoners_[opponent(color)] += remove_chain(head_[cell]);
  }
}

inline void Board::capture(Color color, Cell cell, ChainSet dead) {
  int taken = 0;
  int taken_at = 0;
  do {
    taken_at = dead.take();
    taken += remove_chain(taken_at);
  } while (!dead.empty());
  prisoners_[color] += taken;

  const int head = head_[cell];
  const bool makes_ko = (taken == 1) & (length_[head] == 1) & (liberties_[head] == 1);
  ko_cell_ = static_cast<std::uint16_t>(taken_at & -int{makes_ko});
  ko_banned_ = opponent(color);
}

Stones Board::stones_after_unchecked(Color color, Point point) const {
  Stones after = stones_;
  const Cell played = cell_of(point);
  for_each_change(color, played, [&](Color owner, Cell cell) {
    cell == played ? after[owner].insert(point) : after[owner].erase(point_of(cell));
  });
  return after;
}

std::uint64_t Board::hash_after_unchecked(Color color, Point point) const {
  std::uint64_t after = hash_;
  for_each_change(color, cell_of(point),
                  [&](Color owner, Cell cell) { after ^= key(owner, cell); });
  return after;
}

int Board::count_liberties_after(Color color, Cell cell) const {
  std::bitset<cell_count> seen;
  seen[cell] = true;
  const Surroundings beside = surroundings_of(cell);
  const PerSide captured = beside.heads.where(beside.in_atari, content_of(opponent(color)));
  int count = 0;
  const auto count_sides = [&](Cell stone) {
    for (const int side : sides) {
      const Cell next = stone + side;
      const bool is_free = content_[next] == empty || captured.where(captured, head_[next]).any();
      count += is_free && !seen[next] ? 1 : 0;
      seen[next] = true;
    }
  };
  count_sides(cell);
  for (ChainSet own = beside.chains(color); !own.empty();) for_each_stone(own.take(), count_sides);
  return count;
}

/// All counts are read before any is written, so a chain on several sides changes once.
inline void Board::change_liberties_beside(Cell cell, int change) {
  std::array<int, 4> heads{};
  std::array<int, 4> counts{};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    heads[i] = head_[cell + sides[i]];
    counts[i] = liberties_[heads[i]] + change;
  }
  for (std::size_t i = 0; i < sides.size(); ++i)
    liberties_[heads[i]] = static_cast<std::uint16_t>(counts[i]);
  liberties_[0] = 0;
}

/// Puts a stone down and joins it to its friends, capturing nothing. Only the joining of two chains
/// takes a branch.
inline void Board::add_stone(Color color, Cell cell, const Surroundings& beside, Undo* undo) {
  change_liberties_beside(cell, -1);
  next_[cell] = static_cast<std::uint16_t>(cell);
  length_[cell] = liberties_[cell] = 0;

  // The stone joins one friendly chain beside it, or else the empty chain just made.
  ChainSet friends = beside.chains(color);
  int joined = friends.take();
  joined |= static_cast<int>(cell) & -int{joined == 0};
  liberties_[joined] += static_cast<std::uint16_t>(liberties_gained(cell, joined));
  content_[cell] = content_of(color);
  head_[cell] = static_cast<std::uint16_t>(joined);
  ++length_[joined];
  std::swap(next_[joined], next_[cell]);
  if (undo != nullptr)
    undo->joins_[undo->join_count_++] = {head_[cell], static_cast<std::uint16_t>(cell)};
  stones_[color].insert(point_of(cell));
  hash_ ^= key(color, cell);

  while (!friends.empty()) merge(head_[cell], friends.take(), undo);
}

/// Walks the shorter chain only, counting the liberties that the longer one lacks.
void Board::merge(int kept, int absorbed, Undo* undo) {
  if (length_[kept] < length_[absorbed]) std::swap(kept, absorbed);
  if (undo != nullptr)
    undo->joins_[undo->join_count_++] = {static_cast<std::uint16_t>(kept),
                                         static_cast<std::uint16_t>(absorbed)};
  for_each_stone(absorbed, [&](Cell stone) {
    liberties_[kept] += static_cast<std::uint16_t>(liberties_gained(stone, kept));
    head_[stone] = static_cast<std::uint16_t>(kept);
  });
  length_[kept] += length_[absorbed];
  std::swap(next_[kept], next_[absorbed]);
}

int Board::remove_chain(int head) {
  const Color color = color_of(content_[head]);
  for_each_stone(head, [&](Cell stone) {
    content_[stone] = Content::empty;
    head_[stone] = 0;
    stones_[color].erase(point_of(stone));
    hash_ ^= key(color, stone);
    change_liberties_beside(stone, 1);
  });
  *std::ranges::find(last_removal_.heads, 0) = static_cast<std::uint16_t>(head);
  last_removal_.stones += length_[head];
  return length_[head];
}

std::string to_string(const Board& board) {
  std::string text;
  for (const Point point : PointSet::all(board.size())) {
    const std::optional<Color> stone = board.at(point);
    text += !stone ? '.' : *stone == Color::black ? 'X' : 'O';
    text += point.column() + 1 < board.size().columns() ? ' ' : '\n';
  }
  return text;
}

}  // namespace hoshi
