#include "conform/pocket_games.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "core/random.hpp"

namespace hoshi::detail::conform {
namespace {

/// How many stones a pocket can hold behind its neck.
int most_room(int side) { return ((side - 1) / 2 - 1) * (side - 2); }

struct Pocket {
  Point mouth;
  Point neck;
  std::vector<Point> room;  ///< In the order in which it is filled.
  int filled = 0;
  bool is_taken = false;  ///< Whether the opponent stands on the mouth.
};

/// White's pocket opens at the top of the middle column, and lies in Black's wall on the left.
/// Black's is its mirror image at the bottom right.
Pocket pocket_of(Color color, int side, int room) {
  const int middle = (side - 1) / 2;
  const int step = color == Color::white ? -1 : 1;
  const int edge = color == Color::white ? 0 : side - 1;
  Pocket pocket{{middle, edge}, {middle + step, edge}};
  for (int index = 0; index < room; ++index) {
    pocket.room.emplace_back(middle + step * (2 + index % (middle - 1)),
                             edge - step * (index / (middle - 1)));
  }
  return pocket;
}

class PocketGame {
 public:
  /// White's pocket has just been captured, and Black's holds `black_stones` behind its neck.
  PocketGame(BoardSize size, ByColor<int> room, int black_stones, Color to_move)
      : pockets_{pocket_of(Color::black, size.columns(), room.black),
                 pocket_of(Color::white, size.columns(), room.white)} {
    const int last = size.columns() - 1;
    PointSet walls = PointSet::all(size) - PointSet{{0, last}, {2, last}, {last, 0}, {last - 2, 0}};
    for (const Color color : {Color::black, Color::white}) {
      walls = walls - PointSet{pockets_[color].mouth, pockets_[color].neck};
      for (const Point point : pockets_[color].room) walls.erase(point);
    }
    Stones stones{{pockets_.white.mouth, pockets_.black.neck}, {}};
    pockets_.white.is_taken = true;
    while (pockets_.black.filled < black_stones) stones.black.insert(fill(pockets_.black));
    for (const Point point : walls) {
      const bool is_left =
          point.column() < last / 2 || (point.column() == last / 2 && point.row() > last / 2);
      stones[is_left ? Color::black : Color::white].insert(point);
    }
    line_ = ko::played_out({size, stones, to_move});
  }

  const MoveSequence& line() const { return line_; }

  /// Plays one move. With `random`, a pocket is filled in a new order each time.
  void advance(Random* random = nullptr) {
    const Color color = opponent(line_.moves.back().color);
    Pocket& own = pockets_[color];
    Pocket& other = pockets_[opponent(color)];
    Point point = own.neck;
    if (std::exchange(own.is_taken, false)) {
      for (std::size_t i = 1; random != nullptr && i < own.room.size(); ++i)
        std::swap(own.room[i], own.room[random->below(i + 1)]);
    } else if (other.filled == std::ssize(other.room)) {
      point = other.mouth;
      other.filled = 0;
      other.is_taken = true;
    } else {
      point = fill(own);
    }
    line_.moves.push_back({color, point});
  }

  /// The next round of both pockets comes back to this board, but by another way.
  void aim_at_this_board() {
    for (Pocket* pocket : {&pockets_.black, &pockets_.white})
      std::reverse(pocket->room.begin(), pocket->room.begin() + pocket->filled);
  }

 private:
  static Point fill(Pocket& pocket) { return pocket.room[pocket.filled++]; }

  ByColor<Pocket> pockets_;
  MoveSequence line_;
};

}  // namespace

int longest_pocket_cycle(BoardSize size) { return 2 * most_room(size.columns()) + 4; }

MoveSequence pocket_cycle(BoardSize size, int length) {
  const int room = (length - 4) / 2;
  PocketGame game(size, {room + length % 2, room}, 0,
                  length % 2 == 0 ? Color::white : Color::black);
  for (int move = 0; move < length; ++move) game.advance();
  return game.line();
}

MoveSequence late_pocket_cycle(BoardSize size, int position, bool is_shorter) {
  // One pocket is half full when the other is captured, so that few boards recur by chance. Around
  // a capture the moves are forced and the cycle closes early; pockets of another size shift that.
  for (std::uint64_t attempt = 0;; ++attempt) {
    Random random(attempt);
    const int room =
        most_room(smallest_pocket_side) - (is_shorter ? 4 : 0) - static_cast<int>(attempt % 4);
    PocketGame game(size, {room, room}, room / 2 - static_cast<int>(random.below(4)), Color::white);
    while (std::ssize(game.line().moves) < position) game.advance(&random);
    game.aim_at_this_board();
    for (int move = 0; move < 2 * room + 4; ++move) game.advance();
    const std::optional<JudgedCase> judged = judge(game.line());
    if (judged && judged->verdict({}) == Verdict::superko) return game.line();
  }
}

}  // namespace hoshi::detail::conform
