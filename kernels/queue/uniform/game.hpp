// One uniform game: a board of labels, a table of chains, and a queue of empty points.
#pragma once

#include "queue/board.hpp"

namespace hoshi::kernels::HOSHI_TARGET::queue::uniform {

/// An entry of the table of chains or of the queue. Only 16 bits are used, but a Zen 3 stores 32
/// twice as fast. With 64 games, room in the cache counts for more.
using Entry = decltype([] {
  if constexpr (lane_count < 64)
    return std::uint32_t{};
  else
    return std::uint16_t{};
}());

/// A chain's low byte counts its pseudo-liberties: the pairs of a stone and an empty point beside
/// it. That count means nothing once the chain is immortal. The high byte holds these flags.
namespace flag {
inline constexpr std::int8_t overflow = 31;  ///< These bits catch the carry from the low byte.
inline constexpr std::int8_t several_stones = 32;
inline constexpr std::int8_t one_eye = 64;  ///< It touches a sealed point. Two of these add up to:
inline constexpr std::int8_t immortal = -128;
}  // namespace flag

inline constexpr int max_liberties = 254;
/// The entry of a single stone in atari.
inline constexpr Entry ko_stone = 1;

/// The marks of an empty point that one player encloses. retirement.hpp explains them.
inline constexpr Cell half_sealed = marked;
inline constexpr Cell sealed = marked + 1;

template <class L>
struct Game {
  static constexpr std::uint16_t chain_count = 256;
  static constexpr unsigned queue_size = 1U << (32 - __builtin_clz(L::limit * L::limit));

  LabelBoard<L> board;
  /// The chains by index_of() their labels, and then the queue as a ring. They are one array so
  /// that one store can serve either. The entries of empty points and of the wall are scrap.
  Entry entries[chain_count + queue_size];
  /// An odd number of cache lines spreads the games over the sets of the cache.
  char padding[(sizeof board + sizeof entries) % 128 == 0 ? 64 : 128];

  Entry& chain(Cell label) { return entries[index_of(label)]; }
  const Entry& chain(Cell label) const { return entries[index_of(label)]; }
  Entry* queue() { return entries + chain_count; }
  const Entry* queue() const { return entries + chain_count; }

  /// Makes every entry safe to read, as a lane does even when it has no game.
  void clear(Shape shape) {
    board.clear(shape);
    for (unsigned i = 0; i < chain_count; ++i) entries[i] = 0;
    for (unsigned i = 0; i < queue_size; ++i) queue()[i] = L::origin;
  }

  void fill_queue(unsigned head, const Entry* points, unsigned count) {
    const unsigned room = queue_size - head % queue_size;
    const unsigned before_end = count < room ? count : room;
    __builtin_memcpy(queue() + head % queue_size, points, before_end * sizeof(Entry));
    __builtin_memcpy(queue(), points + before_end, (count - before_end) * sizeof(Entry));
  }

  /// Gives the chains the lowest labels, and `watched` follows its chain.
  [[gnu::noinline]] UnusedLabels renumber(Cell& watched) {
    Entry old[chain_count];
    __builtin_memcpy(old, entries, sizeof old);
    const Cell old_watched = watched;
    return board.renumber([&](Cell from, Cell to) {
      chain(to) = old[index_of(from)];
      if (from == old_watched) watched = to;
    });
  }
};

/// A game that is ready for its first round, but for its queue.
struct Beginning {
  UnusedLabels labels;  ///< None are left if the kernel cannot hold the position.
  const Entry* points;  ///< The moves that are already played, and then the queue.
  int played;
  int queued;
  bool first_is_drawn;  ///< Whether the first round must try the head of the queue.
  Cell ko;              ///< The label of a stone that may not be captured at once, or `wall`.
};

}  // namespace hoshi::kernels::HOSHI_TARGET::queue::uniform
