// From bit planes to the bytes and floats of masks and observations.
#pragma once

#include <cstddef>
#include <cstdint>

#include "generic/stepping/game.hpp"
#include "simd/bytes.hpp"

namespace hoshi::kernels::HOSHI_TARGET::stepping {

/// Fills memory from the front, in whole registers: the next run overwrites what one spills.
class Writer {
 public:
  Writer(void* begin, std::size_t size)
      : next_(static_cast<std::uint8_t*>(begin)), end_(next_ + size) {}

  /// Appends `size` bytes, of which `make(i)` gives register number i.
  template <class Make>
  void append(int size, Make make) {
    std::uint8_t* const to = next_;
    next_ += size;
    const int whole = end_ - next_ >= bytes::width ? (size + bytes::width - 1) / bytes::width
                                                   : size / bytes::width;
    for (int i = 0; i < whole; ++i) bytes::store(to + i * bytes::width, make(i));
    if (const int done = whole * bytes::width; done < size) {
      const Bits last = make(whole);
      __builtin_memcpy(to + done, &last, size - done);
    }
  }

  template <int words>
  void append_bytes(const Bitboard<words>& bits, int count) {
    append(count, [&](int i) { return bytes::spread(bits.data(), i); });
  }

  template <int words>
  void append_floats(const Bitboard<words>& bits, int count) {
    append(count * sizeof(float), [&](int i) { return bytes::spread_to_floats(bits.data(), i); });
  }

  /// How many bytes there are before the next whole register of memory.
  int misalignment() const {
    return static_cast<int>(-reinterpret_cast<std::uintptr_t>(next_) % bytes::width);
  }

 private:
  std::uint8_t* next_;
  std::uint8_t* end_;
};

/// The channels that need no past.
template <int words>
Bitboard<words> plane_of(const Game<words>& game, const Grid<words>& grid, Channel channel) {
  const Chains<words>& chains = game.chains();
  const auto with_liberties = [&](Side side) {
    const Bitboard<words> at_most = chains.stones(side) & chains.with_at_most(channel.n);
    return channel.n == 1 ? at_most : at_most - chains.with_at_most(channel.n - 1);
  };
  switch (channel.shows) {
    case Channel::Shows::black_stones: return chains.stones(black);
    case Channel::Shows::white_stones: return chains.stones(white);
    case Channel::Shows::empty: return chains.empty(grid);
    case Channel::Shows::own_liberties: return with_liberties(game.to_move());
    case Channel::Shows::other_liberties: return with_liberties(opponent(game.to_move()));
    case Channel::Shows::banned: return game.banned();
    case Channel::Shows::black_to_move: return grid.all.only_if(game.to_move() == black);
    case Channel::Shows::white_to_move: return grid.all.only_if(game.to_move() == white);
    case Channel::Shows::after_pass: return grid.all.only_if(game.after_pass());
    default: return grid.all;
  }
}

template <int words>
void write_planes(const Game<words>& game, const Grid<words>& grid, const ObservationFormat& format,
                  Writer& out) {
  for (int i = 0; i < format.channel_count; ++i) {
    const Channel channel = format.channels[i];
    if (channel.shows == Channel::Shows::own || channel.shows == Channel::Shows::other) {
      const bool is_own = channel.shows == Channel::Shows::own;
      const std::uint8_t* const past =
          game.past(is_own ? game.to_move() : opponent(game.to_move()));
      out.append(grid.points, [&](int index) {
        return bytes::load(past + index * bytes::width) >> channel.n & repeat(bytes::ones);
      });
    } else if (format.packing == Packing::planes_of_floats) {
      out.append_floats(plane_of(game, grid, channel), grid.points);
    } else {
      out.append_bytes(plane_of(game, grid, channel), grid.points);
    }
  }
}

/// Packing::points_of_bytes. A point's 17 bytes come from two, its own and the other past. For a
/// register that begins at each of the 17, these tables tell which byte and which bit to test.
struct PointPatterns {
  static constexpr int period = 2 * positions_kept + 1;

  struct alignas(bytes::width) Phase {
    std::uint8_t place[bytes::width];
    std::uint8_t bit[bytes::width];
    /// What to write where the bit is set, by the value of the last channel, which tests no bit.
    std::uint8_t value[2][bytes::width];
  };

  consteval PointPatterns() {
    for (int first = 0; first < period; ++first) {
      for (int i = 0; i < bytes::width; ++i) {
        const int channel = (first + i) % period;
        const bool is_last = channel == period - 1;
        Phase& phase = phases[first];
        phase.place[i] = static_cast<std::uint8_t>((first + i) / period * 2 + channel % 2);
        phase.bit[i] = static_cast<std::uint8_t>(is_last ? 0 : 1 << channel / 2);
        phase.value[0][i] = is_last ? 0 : 1;
        phase.value[1][i] = 1;
      }
    }
  }

  Phase phases[period]{};
};

inline constexpr PointPatterns point_patterns;

template <int words>
void write_points(const Game<words>& game, const Grid<words>& grid, const ObservationFormat& format,
                  Writer& out) {
  constexpr unsigned period = PointPatterns::period;
  alignas(games_alignment) std::uint8_t pairs[2 * Bitboard<words>::capacity + bytes::width + 16];
  const std::uint8_t* const own = game.past(game.to_move());
  const std::uint8_t* const other = game.past(opponent(game.to_move()));
  for (int i = 0; i < grid.points; i += bytes::width) {
    bytes::interleave(bytes::load(own + i), bytes::load(other + i), pairs + 2 * i);
  }

  const bool marks_black = format.channels[period - 1].shows == Channel::Shows::black_to_move;
  const bool last = marks_black == (game.to_move() == black);
  const auto register_at = [&](unsigned offset) {
    const PointPatterns::Phase& phase = point_patterns.phases[offset % period];
    const Bits picked = bytes::pick(pairs + offset / period * 2, bytes::load(phase.place));
    const Bits bit = bytes::load(phase.bit);
    return bytes::keep_if_equal(picked & bit, bit, bytes::load(phase.value[last]));
  };
  const int size = grid.points * period;
  const int head = out.misalignment() < size ? out.misalignment() : size;
  out.append(head, [&](int) { return register_at(0); });
  out.append(size - head, [&](int i) { return register_at(head + i * bytes::width); });
}

}  // namespace hoshi::kernels::HOSHI_TARGET::stepping
