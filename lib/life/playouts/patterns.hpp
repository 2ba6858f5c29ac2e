// The 3×3 surroundings of a point, and what they say about a move there.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "hoshi/color.hpp"
#include "hoshi/point.hpp"

namespace hoshi::detail::life {

enum class Content : std::uint8_t { black, white, empty, edge };

constexpr Content content_of(Color color) { return static_cast<Content>(color); }

/// The four sides of a point, then its four diagonals. Direction `d ^ 3` is opposite to `d`.
inline constexpr int side_count = 4;
inline constexpr int direction_count = 8;

inline constexpr std::array<int, direction_count> column_steps{0, -1, 1, 0, -1, 1, -1, 1};
inline constexpr std::array<int, direction_count> row_steps{-1, 0, 0, 1, -1, -1, 1, 1};

constexpr Point step(Point point, int direction) {
  // The narrowing lets the compiler drop Point's range checks.
  return {static_cast<std::int8_t>(point.column() + column_steps[direction]),
          static_cast<std::int8_t>(point.row() + row_steps[direction])};
}

/// Some of the four sides, as a range of directions that is its own iterator.
class Sides {
 public:
  /// Bit 2d stands for direction d.
  constexpr explicit Sides(unsigned bits) : bits_(bits) {}

  constexpr Sides begin() const { return *this; }
  static constexpr Sides end() { return Sides(0); }
  constexpr int operator*() const { return std::countr_zero(bits_) / 2; }
  constexpr void operator++() { bits_ &= bits_ - 1; }
  friend constexpr Sides operator|(Sides a, Sides b) { return Sides(a.bits_ | b.bits_); }
  friend constexpr bool operator==(Sides, Sides) = default;

 private:
  unsigned bits_;
};

/// The contents of the eight points round a point, two bits each.
class Pattern {
 public:
  constexpr Content operator[](int direction) const {
    return static_cast<Content>(bits_ >> 2 * direction & 3);
  }
  constexpr void set(int direction, Content content) {
    const int shift = 2 * direction;
    bits_ =
        static_cast<std::uint16_t>((bits_ & ~(3 << shift)) | static_cast<int>(content) << shift);
  }

  constexpr int sides(Content content) const { return count(bits_, content); }
  constexpr int diagonals(Content content) const { return count(bits_ >> 8, content); }

  /// The sides that hold a content. A loop over them spares a branch for each side.
  constexpr Sides sides_with(Content content) const { return Sides(matches(bits_, content)); }

  /// Whether every side is a stone of the colour or the edge.
  constexpr bool is_enclosed_by(Color color) const {
    return sides(content_of(color)) + sides(Content::edge) == side_count;
  }
  /// Enclosed, and not made false by the opponent's stones on the diagonals.
  constexpr bool is_eye_of(Color color) const {
    const int allowed = sides(Content::edge) == 0 ? 1 : 0;
    return is_enclosed_by(color) && diagonals(content_of(opponent(color))) <= allowed;
  }

  /// Whether the centre is a hane, a cut or a block: a point that both sides want.
  bool is_urgent() const;

  constexpr std::uint16_t bits() const { return bits_; }

 private:
  /// The low bit of each of the low four fields that holds the content.
  static constexpr unsigned matches(unsigned fields, Content content) {
    const unsigned differing = fields ^ (0x55U * static_cast<unsigned>(content));
    return ~(differing | differing >> 1) & 0x55;
  }
  static constexpr int count(unsigned fields, Content content) {
    const unsigned equal = matches(fields, content);
    const unsigned pairs = (equal + (equal >> 2)) & 0x33;
    return static_cast<int>((pairs + (pairs >> 4)) & 7);
  }

  std::uint16_t bits_ = 0xffff;  // The edge all round.
};

}  // namespace hoshi::detail::life
