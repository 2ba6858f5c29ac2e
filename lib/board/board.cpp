#include "hoshi/board.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "board/stones.hpp"
#include "board/zobrist.hpp"

namespace hoshi {

static_assert(std::is_trivially_copyable_v<Board>);

/// The heads of up to four distinct chains.
class Board::ChainList {
 public:
  void add_if(bool wanted, int head) {
    const bool is_new = (head != heads_[0]) & (head != heads_[1]) & (head != heads_[2]);
    heads_[count_] = (wanted & is_new) ? head : 0;
    count_ += wanted & is_new;
  }

  const int* begin() const { return heads_.data(); }
  const int* end() const { return heads_.data() + count_; }

 private:
  std::array<int, 4> heads_{};
  int count_ = 0;
};

inline std::uint64_t Board::key(Color color, int cell) {
  return detail::board::zobrist_keys[2 * cell + static_cast<int>(color)];
}

template <class Visit>
void Board::for_each_stone(int head, Visit visit) const {
  int stone = head;
  do {
    visit(stone);
    stone = next_[stone];
  } while (stone != head);
}

/// Calls `visit(color, cell)` for each stone that a move would add or remove.
template <class Visit>
void Board::for_each_change(Color color, int cell, Visit visit) const {
  const bool suicide = is_suicide(color, cell);
  if (!suicide) visit(color, cell);
  const Color loser = suicide ? color : opponent(color);
  for (const int head : chains_beside(cell, loser)) {
    if (liberties_[head] == 1) for_each_stone(head, [&](int stone) { visit(loser, stone); });
  }
}

Board::Board(BoardSize size) : size_(size) {
  content_.fill(Content::edge);
  for (int row = 0; row < size.rows(); ++row) {
    std::fill_n(&content_[cell_of({0, row})], size.columns(), Content::empty);
  }
}

Result<Board> Board::from_stones(BoardSize size, const Stones& stones, ByColor<int> prisoners) {
  if (const auto checked = detail::board::check_stones(size, stones); !checked)
    return checked.error();
  Board board(size);
  board.prisoners_ = prisoners;
  for (const Point point : stones.black) board.add_stone(Color::black, cell_of(point), nullptr);
  for (const Point point : stones.white) board.add_stone(Color::white, cell_of(point), nullptr);
  for (const Point point : stones.black | stones.white) {
    if (board.liberties(point) == 0) return detail::board::no_liberty_at(point, size);
  }
  return board;
}

std::optional<Color> Board::at(Point point) const {
  if (!size_.contains(point) || content_[cell_of(point)] == Content::empty) return std::nullopt;
  return static_cast<Color>(content_[cell_of(point)]);
}

int Board::liberties(Point point) const {
  return size_.contains(point) ? liberties_[head_[cell_of(point)]] : 0;
}

PointSet Board::chain(Point point) const {
  PointSet found;
  if (at(point)) for_each_stone(cell_of(point), [&](int stone) { found.insert(point_of(stone)); });
  return found;
}

PointSet Board::liberty_points(Point point) const {
  PointSet found;
  if (!at(point)) return found;
  for_each_stone(cell_of(point), [&](int stone) {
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

Verdict Board::check(Color color, Point point, SuicideRule suicide) const {
  if (!size_.contains(point)) return Verdict::off_board;
  const int cell = cell_of(point);
  if (content_[cell] != Content::empty) return Verdict::occupied;
  if (is_suicide(color, cell)) {
    const ChainList friends = chains_beside(cell, color);
    const bool alone = friends.begin() == friends.end();
    const bool allowed =
        suicide == SuicideRule::any || (suicide == SuicideRule::multi_stone && !alone);
    return allowed ? Verdict::legal : Verdict::suicide;
  }
  return cell == ko_cell_ && color == ko_banned_ ? Verdict::ko : Verdict::legal;
}

PointSet Board::legal_moves(Color color, SuicideRule suicide) const {
  // A point beside an empty point is legal, so only the few others need a closer look.
  const PointSet empty = empty_points();
  PointSet legal = empty;
  for (int row = 0; row < size_.rows(); ++row) {
    std::uint32_t open = empty.row(row) << 1 | empty.row(row) >> 1;
    if (row > 0) open |= empty.row(row - 1);
    if (row + 1 < size_.rows()) open |= empty.row(row + 1);
    for (std::uint32_t rest = empty.row(row) & ~open; rest != 0; rest &= rest - 1) {
      const Point point(std::countr_zero(rest), row);
      if (check(color, point, suicide) != Verdict::legal) legal.erase(point);
    }
  }
  return legal;
}

Verdict Board::play(Color color, Point point, SuicideRule suicide) {
  if (!size_.contains(point)) return Verdict::off_board;
  const int cell = cell_of(point);
  // A stone beside an empty point is neither a suicide nor the retaking of a ko.
  bool has_liberty = false;
  for (const int side : sides) has_liberty |= content_[cell + side] == Content::empty;
  const bool is_plainly_legal = has_liberty & (content_[cell] == Content::empty);
  const Verdict verdict = is_plainly_legal ? Verdict::legal : check(color, point, suicide);
  if (verdict == Verdict::legal) play_stone(color, cell, nullptr);
  return verdict;
}

void Board::play_unchecked(Color color, Point point) { play_stone(color, cell_of(point), nullptr); }

Board::Undo Board::play_undoably(Color color, std::optional<Point> point) {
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
  play_stone(color, cell, &undo);
  return undo;
}

void Board::undo(const Undo& move) {
  if (const int cell = move.cell_; cell != 0) {
    const Color loser = content_[cell] == Content::empty ? move.color_ : opponent(move.color_);
    for (const int head : last_removal_.heads) {
      if (head == 0) break;
      restore_chain(head, loser);
    }
    for (int i = move.join_count_ - 1; i >= 0; --i) {
      const std::uint16_t absorbed = move.joins_[i][1];
      std::swap(next_[move.joins_[i][0]], next_[absorbed]);
      for_each_stone(absorbed, [&](int stone) { head_[stone] = absorbed; });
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
  for_each_stone(head, [&](int stone) {
    content_[stone] = content_of(color);
    head_[stone] = static_cast<std::uint16_t>(head);
    stones_[color].insert(point_of(stone));
    for (const int neighbor : chains_beside(stone, opponent(color))) --liberties_[neighbor];
  });
}

PointSet Board::captured() const {
  PointSet stones;
  for (const int head : last_removal_.heads) {
    if (head == 0) break;
    for_each_stone(head, [&](int stone) { stones.insert(point_of(stone)); });
  }
  return stones;
}

inline void Board::play_stone(Color color, int cell, Undo* undo) {
  const Color other = opponent(color);
  add_stone(color, cell, undo);

  const auto is_taken = [&](int stone) {
    return (content_[stone] == content_of(other)) & (liberties_[head_[stone]] == 0);
  };
  bool quiet = liberties_[head_[cell]] > 0;
  for (const int side : sides) quiet &= !is_taken(cell + side);
  pass();
  if (quiet) return;

  int taken = 0;
  int taken_at = 0;
  for (const int side : sides) {
    if (is_taken(cell + side)) {
      taken_at = cell + side;
      taken += remove_chain(head_[taken_at]);
    }
  }
  prisoners_[color] += taken;

  const int head = head_[cell];
  const bool makes_ko = taken == 1 && length_[head] == 1 && liberties_[head] == 1;
  ko_cell_ = static_cast<std::uint16_t>(makes_ko ? taken_at : 0);
  ko_banned_ = other;
  if (liberties_[head] == 0) prisoners_[other] += remove_chain(head);
}

Stones Board::stones_after_unchecked(Color color, Point point) const {
  Stones after = stones_;
  const int played = cell_of(point);
  for_each_change(color, played, [&](Color owner, int cell) {
    cell == played ? after[owner].insert(point) : after[owner].erase(point_of(cell));
  });
  return after;
}

std::uint64_t Board::hash_after_unchecked(Color color, Point point) const {
  std::uint64_t after = hash_;
  for_each_change(color, cell_of(point), [&](Color owner, int cell) { after ^= key(owner, cell); });
  return after;
}

inline Board::ChainList Board::chains_beside(int cell, Color color) const {
  ChainList chains;
  for (const int side : sides) {
    chains.add_if(content_[cell + side] == content_of(color), head_[cell + side]);
  }
  return chains;
}

inline bool Board::touches(int cell, int head) const {
  bool touching = false;
  for (const int side : sides) touching |= head_[cell + side] == head;
  return touching;
}

inline bool Board::is_suicide(Color color, int cell) const {
  bool has_liberty = false;
  for (const int side : sides) {
    const Content content = content_[cell + side];
    const int count = liberties_[head_[cell + side]];
    has_liberty |= (content == Content::empty) | ((content == content_of(color)) & (count > 1)) |
                   ((content == content_of(opponent(color))) & (count == 1));
  }
  return !has_liberty;
}

/// Puts a stone down and joins it to its friends, capturing nothing.
///
/// What lies beside a move cannot be predicted, so only the joining of two chains takes a branch.
inline void Board::add_stone(Color color, int cell, Undo* undo) {
  const Content own = content_of(color);
  next_[cell] = static_cast<std::uint16_t>(cell);
  length_[cell] = liberties_[cell] = 0;

  // The stone joins one friendly chain beside it, or else the empty chain just made.
  std::array<int, 4> heads{};
  std::array<int, 4> friends{};
  int joined = 0;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const int head = head_[cell + sides[i]];
    const bool is_new = (head != heads[0]) & (head != heads[1]) & (head != heads[2]) & (head != 0);
    liberties_[head] -= is_new;
    heads[i] = head;
    friends[i] = head & -static_cast<int>(content_[cell + sides[i]] == own);
    joined = std::max(joined, friends[i]);
  }
  joined |= cell & -static_cast<int>(joined == 0);

  int gained = 0;
  for (const int side : sides) {
    const bool open = content_[cell + side] == Content::empty;
    gained += open & !touches(cell + side * open, joined);
  }
  content_[cell] = own;
  head_[cell] = static_cast<std::uint16_t>(joined);
  liberties_[joined] += static_cast<std::uint16_t>(gained);
  ++length_[joined];
  std::swap(next_[joined], next_[cell]);
  if (undo != nullptr)
    undo->joins_[undo->join_count_++] = {head_[cell], static_cast<std::uint16_t>(cell)};
  stones_[color].insert(point_of(cell));
  hash_ ^= key(color, cell);

  bool more_friends = false;
  for (const int head : friends) more_friends |= (head != 0) & (head != joined);
  if (!more_friends) return;
  for (const int side : sides) {
    if ((content_[cell + side] == own) & (head_[cell + side] != head_[cell])) {
      merge(head_[cell], head_[cell + side], undo);
    }
  }
}

/// Walks the shorter chain only, counting the liberties that the longer one lacks.
void Board::merge(int kept, int absorbed, Undo* undo) {
  if (length_[kept] < length_[absorbed]) std::swap(kept, absorbed);
  if (undo != nullptr)
    undo->joins_[undo->join_count_++] = {static_cast<std::uint16_t>(kept),
                                         static_cast<std::uint16_t>(absorbed)};
  for_each_stone(absorbed, [&](int stone) {
    for (const int side : sides) {
      const bool open = content_[stone + side] == Content::empty;
      const bool gained = open & !touches(stone + side * open, kept);
      liberties_[kept] += gained;
    }
    head_[stone] = static_cast<std::uint16_t>(kept);
  });
  length_[kept] += length_[absorbed];
  std::swap(next_[kept], next_[absorbed]);
}

int Board::remove_chain(int head) {
  const auto color = static_cast<Color>(content_[head]);
  for_each_stone(head, [&](int stone) {
    content_[stone] = Content::empty;
    head_[stone] = 0;
    stones_[color].erase(point_of(stone));
    hash_ ^= key(color, stone);
    for (const int neighbor : chains_beside(stone, opponent(color))) ++liberties_[neighbor];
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
