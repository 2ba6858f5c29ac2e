// The state of the games: a board and its tables for each, and the rest in lanes.
#pragma once

#include "queue/tactical/chains.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::tactical {

/// The cell of an eye that has been drawn. It stays out of the draw until it is a last liberty.
inline constexpr Cell asleep = marked;

inline Bytes is_awake(Bytes cells) { return (cells & ~3) == 0; }

/// LaneWords::slot_of() as a table, for the loops over lanes.
inline constexpr struct Slots {
  std::uint8_t of[lane_count];
} slots = [] {
  Slots all{};
  for (unsigned lane = 0; lane < lane_count; ++lane)
    all.of[lane] = static_cast<std::uint8_t>(LaneWords::slot_of(lane));
  return all;
}();

template <class L>
struct Game {
  static constexpr int awake_words = L::span / 64;

  LabelBoard<L> board;
  std::uint64_t awake[awake_words];  ///< A bit for each cell from `L::origin` on.
  /// By index_of() a cell. Those of the empty points and the wall are scrap, but for their heads.
  Chain chains[256];

  static std::size_t word_of(std::size_t point) { return point / 64 - L::origin / 64; }
  static std::uint64_t bit_of(std::size_t point) { return std::uint64_t{1} << point % 64; }

  Chain& chain_at(std::size_t point) { return chains[index_of(board.cell[point])]; }
  const Chain& chain_at(std::size_t point) const { return chains[index_of(board.cell[point])]; }

  void clear(Shape shape) {
    board.clear(shape);
    for (std::uint16_t cell = 0; cell < first_label; ++cell) chains[cell] = Chain{cell};
  }

  /// The game is of no use unless labels are left.
  UnusedLabels set_up(Shape shape, const Start& start) {
    clear(shape);
    const UnusedLabels unused = board.set_up(shape, start);
    if (!unused.are_left()) return unused;
    for (int side = black; side <= white; ++side) {
      for (int label = first_label; label < unused.of[side]; ++label) {
        const std::uint8_t index = index_of(static_cast<Cell>(label ^ -side));
        chains[index] = Chain{index};
      }
    }
    board.for_each_stone([&](int stone) { count_stone(stone); });
    for (int i = 0; i < awake_words; ++i)
      awake[i] =
          board.bits_from(L::origin + 64 * i, [](Bytes cells) { return to_bits(is_awake(cells)); });
    return unused;
  }

  /// Copies a game, without the chains whose labels are unused.
  void copy(const Game& other, UnusedLabels unused) {
    board = other.board;
    __builtin_memcpy(awake, other.awake, sizeof awake);
    __builtin_memcpy(chains, other.chains, unused.of[black] * sizeof(Chain));
    const int first_white = 256 - unused.of[white];
    __builtin_memcpy(chains + first_white, other.chains + first_white,
                     unused.of[white] * sizeof(Chain));
  }

  /// Gives the chains the lowest labels.
  UnusedLabels renumber() {
    Chain before[256];
    __builtin_memcpy(before, chains, sizeof chains);
    return board.renumber([&](Cell from, Cell to) {
      Chain& chain = chains[index_of(to)] = before[index_of(from)];
      chain[field::head] = static_cast<std::uint16_t>((chain[field::head] & 0xff00) | index_of(to));
    });
  }

 private:
  void count_stone(int stone) {
    Chain chain = chain_at(stone);
    chain +=
        Chain{static_cast<std::uint16_t>(chain[field::head] >> 8 <= largest_sacrifice ? 256 : 0)};
    unrolled<4>([&](int i) {
      const int point = stone + clockwise<L>[i];
      // The entry of point 0 is zero.
      chain += contact_with<L>[point & opaque(-int{index_of(board.cell[point]) < wall})];
    });
    chain_at(stone) = chain;
  }
};

/// Calls `visit(r, first, cells)` for each of the eight registers that gather from all the games.
/// For quad word i, the game is `first[gathered_lane(0, i)]`, and `cells[i]` is its cell of
/// `points`.
template <class L, class Visit>
[[gnu::always_inline]] inline void for_each_gather(const Game<L>* games, const LaneWords& points,
                                                   Visit visit) {
  rolled(0, 8, [&](std::size_t r) {
    const Game<L>* const first = opaque(games + r);
    const Cell* cells[width / 8];
    unrolled<width / 8>([&](int i) {
      cells[i] =
          opaque(first->board.cell + points.slot[r + LaneWords::slot_of(gathered_lane(0, i))]) +
          gathered_lane(0, i) * sizeof(Game<L>);
    });
    visit(r, first, cells);
  });
}

/// Whose turn it is in each game, and what has been drawn in it so far.
template <class L>
struct Turns {
  static constexpr int reply_count = choice::anywhere - choice::escape;

  LaneBytes is_white;  ///< A mask.
  LaneWords moves;     ///< How many have been played.
  LaneBytes passes;    ///< In a row.
  LaneWords last;      ///< The opponent's stone. Without one it is any point, and all are `struck`.
  LaneWords ko;        ///< Or 0.

  LaneWords replies[reply_count];  ///< The points of the choices from `escape` on, or 0.
  LaneBytes context;
  LaneBytes struck;     ///< A bit for each neighbour that is no choice any more.
  LaneBytes committed;  ///< A mask of the lanes that must choose `anywhere`.
  LaneWords forbidden;  ///< How many points in a row were forbidden, of those from `anywhere`.
  LaneBytes awake_counts[Game<L>::awake_words];

  LaneWords& reply(int choice) { return replies[choice - choice::escape]; }
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::tactical
