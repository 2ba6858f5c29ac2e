// From bit planes to the bytes and floats of masks and observations.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/bytes.hpp"
#include "stepping/observable.hpp"

namespace hoshi::kernels::HOSHI_TARGET::stepping {

/// Fills memory from the front, in whole registers: the next run overwrites what one spills.
class Writer {
 public:
  Writer(void* begin, std::size_t size)
      : next_(static_cast<std::uint8_t*>(begin)), end_(next_ + size) {}

  /// Appends `size` bytes, of which `make(i)` gives register number i.
  template <class Make>
  void append(long size, Make make) {
    std::uint8_t* const to = next_;
    next_ += size;
    const long whole = end_ - next_ >= bytes::width ? (size + bytes::width - 1) / bytes::width
                                                    : size / bytes::width;
#pragma GCC unroll 4
    for (int i = 0; i < whole; ++i) bytes::store(to + i * bytes::width, make(i));
    if (const long done = whole * bytes::width; done < size) {
      const Bits last = make(static_cast<int>(whole));
      __builtin_memcpy(to + done, &last, size - done);
    }
  }

  template <int registers, class Make>
  void append_unrolled(Make make) {
    std::uint8_t* const to = next_;
    next_ += registers * bytes::width;
#pragma GCC unroll 32
    for (int i = 0; i < registers; ++i) bytes::store(to + i * bytes::width, make(i));
  }

  template <int words>
  void append_bytes(const Bitboard<words>& bits, long count) {
    append(count, [&](int i) { return bytes::spread(bits.data(), i); });
  }

  template <int words>
  void append_floats(const Bitboard<words>& bits, long count) {
    append(count * sizeof(float), [&](int i) { return bytes::spread_to_floats(bits.data(), i); });
  }

 private:
  std::uint8_t* next_;
  std::uint8_t* end_;
};

/// Returns the points of a channel other than `own` and `other`.
template <int words>
Bitboard<words> plane_of(const Observable<words>& game, const BitGrid<words>& grid,
                         Channel channel) {
  const BoardPlanes<words>& board = game.board;
  const auto with_liberties = [&](Side side) {
    const Bitboard<words> at_most = board.stones[side] & board.at_most[channel.n - 1];
    return channel.n == 1 ? at_most : at_most - board.at_most[channel.n - 2];
  };
  switch (channel.shows) {
    case Channel::Shows::black_stones: return board.stones[black];
    case Channel::Shows::white_stones: return board.stones[white];
    case Channel::Shows::empty: return board.empty;
    case Channel::Shows::own_liberties: return with_liberties(game.to_move);
    case Channel::Shows::other_liberties: return with_liberties(opponent(game.to_move));
    case Channel::Shows::banned: return game.banned;
    case Channel::Shows::black_to_move: return grid.all().only_if(game.to_move == black);
    case Channel::Shows::white_to_move: return grid.all().only_if(game.to_move == white);
    case Channel::Shows::after_pass: return grid.all().only_if(game.after_pass);
    default: return grid.all();
  }
}

template <int words>
void write_planes(const Observable<words>& game, const BitGrid<words>& grid,
                  const ObservationFormat& format, Writer& out) {
  for (int i = 0; i < format.channel_count; ++i) {
    const Channel channel = format.channels[i];
    if (channel.shows == Channel::Shows::own || channel.shows == Channel::Shows::other) {
      const bool is_own = channel.shows == Channel::Shows::own;
      const std::uint8_t* const past =
          game.recent.of(is_own ? game.to_move : opponent(game.to_move));
      out.append(grid.points(), [&](int index) {
        return bytes::load(past + index * bytes::width) >> channel.n & repeat(bytes::ones);
      });
    } else if (format.packing == Packing::planes_of_floats) {
      out.append_floats(plane_of(game, grid, channel), grid.points());
    } else {
      out.append_bytes(plane_of(game, grid, channel), grid.points());
    }
  }
}

/// In Packing::points_of_bytes, a point's 17 bytes come from a pair, its own and the other past, so
/// as many points as a register has bytes fill 17 registers. These tables tell each where to look.
struct PointPatterns {
  static constexpr int period = 2 * positions_kept + 1;

  consteval PointPatterns() {
    for (int index = 0; index < period; ++index) {
      first_pair[index] = index * bytes::width / period;
      for (int i = 0; i < bytes::width; ++i) {
        const int pair = (index * bytes::width + i) / period - first_pair[index];
        const int channel = (index * bytes::width + i) % period;
        const bool is_last = channel == period - 1;
        place[index][i] =
            static_cast<std::uint8_t>(is_last ? bytes::zero_index : 2 * pair + channel % 2);
        needs[0][index][i] = static_cast<std::uint8_t>(is_last ? 1 : 1 << channel / 2);
        needs[1][index][i] = is_last ? 0 : needs[0][index][i];
      }
    }
  }

  alignas(bytes::width) std::uint8_t place[period][bytes::width]{};
  /// The bits that a picked byte needs to give a 1, when the last channel is 0 and when it is 1.
  std::uint8_t needs[2][period][bytes::width]{};
  int first_pair[period]{};
};

inline constexpr PointPatterns point_patterns;

/// One position on its way to Packing::points_of_bytes.
template <int words>
class PointPairs {
 public:
  void read(const Observable<words>& game, int points, const ObservationFormat& format) {
    const bool marks_black = format.channels[period - 1].shows == Channel::Shows::black_to_move;
    last_channel_ = marks_black == (game.to_move == black) ? 1 : 0;
    const std::uint8_t* const own = game.recent.of(game.to_move);
    const std::uint8_t* const other = game.recent.of(opponent(game.to_move));
    for (int i = 0; i < points; i += bytes::width) {
      bytes::interleave(bytes::load(own + i), bytes::load(other + i), pairs_ + 2 * i);
    }
  }

  void write(int points, Writer& out) const {
    const auto& needs = point_patterns.needs[last_channel_];
    int done = 0;
    const auto make = [&](int index) {
      const Bits picked = bytes::shuffle(pairs_ + 2 * (done + point_patterns.first_pair[index]),
                                         bytes::load(point_patterns.place[index]));
      return bytes::is_zero(~picked & bytes::load(needs[index]));
    };
    for (; done + bytes::width <= points; done += bytes::width) out.append_unrolled<period>(make);
    out.append((points - done) * period, make);
  }

 private:
  static constexpr int period = PointPatterns::period;

  alignas(bytes::width) std::uint8_t pairs_[2 * Bitboard<words>::capacity + 16];
  int last_channel_;
};

/// Writes the observations of `count` games, of which `observable(i)` gives each in turn.
template <int words, class Get>
void write_observations(const BitGrid<words>& grid, std::size_t count,
                        const ObservationFormat format, void* observations, Get observable) {
  const auto points = static_cast<int>(grid.points());
  const std::size_t element = format.packing == Packing::planes_of_floats ? sizeof(float) : 1;
  Writer out(observations, count * points * format.channel_count * element);
  if (format.packing != Packing::points_of_bytes) {
    for (std::size_t i = 0; i < count; ++i) write_planes(observable(i), grid, format, out);
    return;
  }
  // Pairs are read well before they are written out. A load that spans two stores must wait until
  // they reach the cache, and they queue behind those of the observation before.
  constexpr std::size_t slots = 4;
  constexpr std::size_t ahead = slots - 1;
  PointPairs<words> pairs[slots];
  for (std::size_t i = 0; i < count + ahead; ++i) {
    if (i < count) pairs[i % slots].read(observable(i), points, format);
    if (i >= ahead) pairs[(i - ahead) % slots].write(points, out);
  }
}

}  // namespace hoshi::kernels::HOSHI_TARGET::stepping
