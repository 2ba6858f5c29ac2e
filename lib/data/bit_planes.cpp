#include "data/bit_planes.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace hoshi::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

PointSet points_of(Plane plane, const Position& position) {
  const Color mover = position.to_move;
  const Stones& now = position.stones[0];
  const auto all_if = [&](bool on) { return on ? PointSet::all(position.size) : PointSet(); };
  switch (plane.feature) {
    case Feature::own: return position.stones[plane.n][mover];
    case Feature::other: return position.stones[plane.n][opponent(mover)];
    case Feature::black: return now.black;
    case Feature::white: return now.white;
    case Feature::empty: return all_if(true) - now.black - now.white;
    case Feature::own_liberties: return position.liberties[plane.n - 1] & now[mover];
    case Feature::other_liberties: return position.liberties[plane.n - 1] & now[opponent(mover)];
    case Feature::banned: return position.banned;
    case Feature::black_to_move: return all_if(mover == Color::black);
    case Feature::white_to_move: return all_if(mover == Color::white);
    case Feature::after_pass: return all_if(position.after_pass);
    case Feature::ones: break;
  }
  return all_if(true);
}

/// Ones in the lower half of every group of 2 × `half` bits.
template <class Word>
constexpr Word lower_halves(int half) {
  return ~Word{0} / ((Word{1} << half) + 1);
}

/// Reverses each group of `Group` bits.
template <int Group, class Word>
constexpr Word reverse_bits(Word word) {
  constexpr int half = Group / 2;
  constexpr Word lower = lower_halves<Word>(half);
  word = (word & lower) << half | (word >> half & lower);
  if constexpr (half > 1) word = reverse_bits<half>(word);
  return word;
}

/// Transposes a 32×32 matrix of bits by swapping ever smaller blocks. Where a row of the matrix is
/// several words, each of those belongs to a matrix of its own.
template <std::size_t Matrices, int Half = 16>
void transpose(std::span<std::uint32_t, 32 * Matrices> words) {
  constexpr std::size_t apart = Half * Matrices;
  for (std::size_t block = 0; block < words.size(); block += 2 * apart) {
    for (std::size_t at = block; at < block + apart; ++at) {
      const std::uint32_t change =
          (words[at] >> Half ^ words[at + apart]) & lower_halves<std::uint32_t>(Half);
      words[at] ^= change << Half;
      words[at + apart] ^= change;
    }
  }
  if constexpr (Half > 1) transpose<Matrices, Half / 2>(words);
}

constexpr auto spread_bytes = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (int bit = 0; bit < 8; ++bit) table[byte][bit] = byte >> bit & 1;
  }
  return table;
}();

}  // namespace

/// A string of bits, lowest first.
class BitPlanes::Bits {
 public:
  /// Appends `count` words of `width` bits each, which lie `step` words apart.
  void append(const std::uint32_t* words, int count, int width, std::size_t step = 1) {
    std::size_t length = length_;
    std::uint64_t pending = pending_;
    // Two words and the bits left over fit in 64.
    for (int index = 0; index < count; index += 2) {
      const bool pair = index + 1 < count;
      const std::uint64_t second = pair ? words[(index + 1) * step] : 0;
      pending |= (words[index * step] | second << width) << length % 8;
      std::memcpy(&bytes_[length / 8], &pending, sizeof pending);
      const std::size_t added = pair ? 2 * width : width;
      pending >>= (length % 8 + added) / 8 * 8;
      length += added;
    }
    length_ = length;
    pending_ = pending;
  }

  void pack(std::span<std::uint8_t> out) const {
    for (std::size_t at = 0; at < out.size(); ++at) {
      const std::uint8_t byte = bytes_[at];
      const auto nibbles = static_cast<std::uint8_t>(byte << 4 | byte >> 4);
      const auto pairs = static_cast<std::uint8_t>((nibbles & 0x33) << 2 | (nibbles >> 2 & 0x33));
      out[at] = static_cast<std::uint8_t>((pairs & 0x55) << 1 | (pairs >> 1 & 0x55));
    }
  }

  void spread(std::span<std::uint8_t> out) const {
    const std::size_t whole = out.size() / 8;
    for (std::size_t at = 0; at < whole; ++at) {
      std::memcpy(&out[8 * at], spread_bytes[bytes_[at]].data(), 8);
    }
    for (std::size_t at = 8 * whole; at < out.size(); ++at) out[at] = bytes_[whole] >> at % 8 & 1;
  }

 private:
  std::array<std::uint8_t, max_planes * max_side * max_side / 8 + 16> bytes_;
  std::size_t length_ = 0;
  std::uint64_t pending_ = 0;  // The last byte, if it is not full.
};

int turned_action(int action, int orientation, BoardSize size) {
  if (action == size.points()) return action;
  int column = action % size.columns();
  int row = action / size.columns();
  if ((orientation & transposed) != 0) std::swap(column, row);
  if ((orientation & mirrored_columns) != 0) column = size.columns() - 1 - column;
  if ((orientation & mirrored_rows) != 0) row = size.rows() - 1 - row;
  return size.index({column, row});
}

BitPlanes::BitPlanes(const Position& position, Layout layout)
    : table_(&table_of(layout)), size_(position.size) {
  const std::size_t count = table_->planes.size();
  for (std::size_t plane = 0; plane <= count; ++plane) {
    const PointSet set =
        plane < count ? points_of(table_->planes[plane], position) : position.legal;
    for (int row = 0; row < std::ssize(planes_[plane]); ++row) {
      planes_[plane][row] = row < max_side ? set.row(row) : 0;
    }
  }
  if (table_->bottom_up) turn(mirrored_rows);
}

void BitPlanes::turn(int orientation) {
  const int unused_bits = 32 - size_.columns();
  for (Rows& rows : std::span(planes_).first(table_->planes.size() + 1)) {
    if ((orientation & transposed) != 0) transpose<1>(rows);
    const auto used = std::span(rows).first(size_.rows());
    if ((orientation & mirrored_columns) != 0) {
      for (std::uint32_t& row : used) row = reverse_bits<32>(row) >> unused_bits;
    }
    if ((orientation & mirrored_rows) != 0) std::reverse(used.begin(), used.end());
  }
}

BitPlanes::Bits BitPlanes::elements() const {
  const auto count = static_cast<int>(table_->planes.size());
  Bits bits;
  if (!table_->planes_last) {
    for (const Rows& rows : std::span(planes_).first(count)) {
      bits.append(rows.data(), size_.rows(), size_.columns());
    }
    return bits;
  }
  // A row of every plane is a matrix, whose transpose has a word for each point.
  constexpr std::size_t together = 4;
  for (int first = 0; first < size_.rows(); first += together) {
    std::array<std::uint32_t, 32 * together> words{};
    for (int plane = 0; plane < count; ++plane) {
      std::copy_n(&planes_[plane][first], together, &words[plane * together]);
    }
    transpose<together>(words);
    for (int row = first; row < std::min<int>(first + together, size_.rows()); ++row) {
      bits.append(&words[row - first], size_.columns(), count, together);
    }
  }
  return bits;
}

BitPlanes::Bits BitPlanes::elements_of(const Rows& rows) const {
  Bits bits;
  bits.append(rows.data(), size_.rows(), size_.columns());
  return bits;
}

void BitPlanes::pack(std::span<std::uint8_t> out) const { elements().pack(out); }

void BitPlanes::pack_plane(std::size_t plane, std::span<std::uint8_t> out) const {
  elements_of(planes_[plane]).pack(out);
}

void BitPlanes::spread(std::span<std::uint8_t> out) const { elements().spread(out); }

void BitPlanes::spread_mask(std::span<std::uint8_t> out) const {
  elements_of(planes_[table_->planes.size()]).spread(out.first(size_.points()));
  out.back() = 1;
}

}  // namespace hoshi::detail
