#include "formats/deflate.hpp"

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace hoshi::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::size_t min_match = 3;
constexpr std::size_t max_match = 258;
constexpr std::size_t max_distance = 32768;

/// Bits in the order of the stream, lowest first.
struct Code {
  std::uint32_t bits = 0;
  int count = 0;

  constexpr Code then(Code next) const { return {bits | next.bits << count, count + next.count}; }
};

/// Huffman codes alone are written highest bit first.
constexpr Code huffman(unsigned value, int count) {
  Code code;
  for (int bit = count - 1; bit >= 0; --bit) code = code.then({value >> bit & 1, 1});
  return code;
}

constexpr Code fixed_code(unsigned symbol) {
  if (symbol < 144) return huffman(0x30 + symbol, 8);
  if (symbol < 256) return huffman(0x190 + symbol - 144, 9);
  return symbol < 280 ? huffman(symbol - 256, 7) : huffman(0xc0 + symbol - 280, 8);
}

constexpr Code fixed_block{0b010, 3};
constexpr Code stored_block{0b000, 3};
constexpr Code end_of_block = fixed_code(256);

constexpr auto literal_codes = [] {
  std::array<Code, 256> codes;
  for (unsigned byte = 0; byte < codes.size(); ++byte) codes[byte] = fixed_code(byte);
  return codes;
}();

/// Lengths and distances are written like floating-point numbers with `precision` leading bits:
/// a symbol for those bits and the exponent, and then the other bits as they are.
constexpr std::pair<unsigned, Code> symbol_and_rest(unsigned value, int precision) {
  const int rest = std::max(0, 32 - std::countl_zero(value) - precision);
  return {(rest << (precision - 1)) + (value >> rest), {value & ((1U << rest) - 1), rest}};
}

constexpr auto length_codes = [] {
  std::array<Code, max_match + 1> codes;
  for (unsigned length = min_match; length < max_match; ++length) {
    const auto [symbol, rest] = symbol_and_rest(length - unsigned{min_match}, 3);
    codes[length] = fixed_code(257 + symbol).then(rest);
  }
  codes[max_match] = fixed_code(285);
  return codes;
}();

constexpr Code distance_code(std::size_t distance) {
  const auto [symbol, rest] = symbol_and_rest(static_cast<unsigned>(distance - 1), 2);
  return huffman(symbol, 5).then(rest);
}

/// Writes a whole word each time, so it needs eight bytes to spare.
struct BitWriter {
  char* next;
  std::uint64_t pending;
  int count;

  void put(Code code) {
    pending |= std::uint64_t{code.bits} << count;
    count += code.count;
    std::memcpy(next, &pending, sizeof pending);
    next += count >> 3;
    pending >>= count & ~7;
    count &= 7;
  }

  void put_literals(std::string_view bytes) {
    for (const unsigned char byte : bytes) put(literal_codes[byte]);
  }

  /// Bytes that are the same as those at the `distance`.
  void put_run(std::string_view run, Code distance) {
    while (run.size() >= min_match) {
      const std::size_t length = std::min(run.size(), max_match);
      put(length_codes[length].then(distance));
      run.remove_prefix(length);
    }
    put_literals(run);
  }
};

/// How many bytes `text` begins with that `other` begins with too.
std::size_t common_length(std::string_view text, const char* other) {
  const auto word_at = [](const char* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  };
  std::size_t length = 0;
  for (; length + 8 <= text.size(); length += 8) {
    const std::uint64_t difference = word_at(&text[length]) ^ word_at(other + length);
    if (difference != 0) return length + std::countr_zero(difference) / 8;
  }
  while (length < text.size() && text[length] == other[length]) ++length;
  return length;
}

/// Writes `text`, given the bytes that come `distance` before it in the stream.
BitWriter put_against(BitWriter out, std::string_view text, const char* earlier, Code distance) {
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length = common_length(text.substr(at), earlier + at);
    out.put_run(text.substr(at, length), distance);
    at += length;
    if (at < text.size()) out.put(literal_codes[static_cast<unsigned char>(text[at++])]);
  }
  return out;
}

std::string stored_header(std::size_t length) {
  const auto low = static_cast<char>(length);
  const auto high = static_cast<char>(length >> 8);
  return {low, high, static_cast<char>(~low), static_cast<char>(~high)};
}

}  // namespace

std::uint32_t checksum(std::string_view bytes, std::uint32_t before) {
  if (bytes.empty()) return before;
  return static_cast<std::uint32_t>(
      crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

Piece stored_piece(std::string_view text) {
  return {('\0' + stored_header(text.size())).append(text), text.size(), checksum(text)};
}

void RowDeflater::add(std::string_view row) {
  if (row.empty()) return;
  // A match of three bytes takes up to 25 bits, and a literal up to 9.
  const std::size_t used = piece_.bytes.size();
  piece_.bytes.resize(used + row.size() + row.size() / 8 + 16);
  BitWriter out{&piece_.bytes[used], pending_, pending_count_};
  if (piece_.plain_size == 0) out.put(fixed_block);

  const std::size_t distance = earlier_[0].size() + earlier_[1].size();
  if (earlier_[0].size() == row.size() && distance <= max_distance) {
    out = put_against(out, row, earlier_[0].data(), distance_code(distance));
  } else {
    // Without an earlier row, find what repeats within this one: two numbers of any width.
    constexpr std::size_t period = 16;
    out.put_literals(row.substr(0, period));
    out = put_against(out, row.substr(std::min(period, row.size())), row.data(),
                      distance_code(period));
  }

  piece_.bytes.resize(out.next - piece_.bytes.data());
  pending_ = out.pending;
  pending_count_ = out.count;
  piece_.plain_size += row.size();
  piece_.plain_crc = checksum(row, piece_.plain_crc);
  earlier_[0].swap(earlier_[1]);
  earlier_[1] = row;
}

Piece RowDeflater::finish() && {
  if (piece_.plain_size == 0) return {};
  // An empty stored block leads to the next whole byte.
  std::array<char, 16> tail{};
  BitWriter out{tail.data(), pending_, pending_count_};
  out.put(end_of_block.then(stored_block));
  out.put({0, -out.count & 7});
  piece_.bytes.append(tail.data(), out.next).append(stored_header(0));
  piece_.bytes.shrink_to_fit();
  return std::move(piece_);
}

}  // namespace hoshi::detail
