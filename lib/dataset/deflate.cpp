#include "dataset/deflate.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "dataset/crc32.hpp"
#include "dataset/differences.hpp"

namespace hoshi::detail::dataset {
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
  std::uint64_t pending;  // The bits that do not fill a byte yet.
  int count;

  BitWriter(std::string& bytes, std::size_t bit)
      : next(&bytes[bit / 8]),
        pending(static_cast<unsigned char>(*next)),
        count(static_cast<int>(bit % 8)) {}

  std::size_t bits_in(const std::string& bytes) const { return 8 * (next - bytes.data()) + count; }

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

/// Writes `text`, which is what stands at the `distance` before it but for the `differences`.
BitWriter put_against(BitWriter out, std::string_view text,
                      std::span<const std::uint32_t> differences, Code distance) {
  std::size_t written = 0;
  for (const std::size_t at : differences) {
    out.put_run({&text[written], at - written}, distance);
    out.put(literal_codes[static_cast<unsigned char>(text[at])]);
    written = at + 1;
  }
  out.put_run(text.substr(written), distance);
  return out;
}

std::string stored_header(std::size_t length) {
  const auto low = static_cast<char>(length);
  const auto high = static_cast<char>(length >> 8);
  return {low, high, static_cast<char>(~low), static_cast<char>(~high)};
}

}  // namespace

DeflateChunk stored_chunk(std::string_view text) {
  return {('\0' + stored_header(text.size())).append(text), text.size(), checksum(text)};
}

void RowDeflater::add(std::string_view row) {
  if (row.empty()) return;
  // A literal takes up to 9 bits and a match up to 25 for three bytes. The rest is for finish().
  const std::size_t room = bit_count_ / 8 + row.size() + row.size() / 8 + 32;
  if (chunk_.bytes.size() < room) chunk_.bytes.resize(room + room / 2);
  BitWriter out(chunk_.bytes, bit_count_);
  if (chunk_.uncompressed_size == 0) out.put(fixed_block);

  std::string& base = earlier_[older_];
  const std::size_t distance = earlier_[0].size() + earlier_[1].size();
  if (base.size() == row.size() && distance <= max_distance) {
    const auto differences = find_differences(row, base.data(), differences_);
    out = put_against(out, row, differences, distance_code(distance));
    for (const std::uint32_t at : differences) base[at] = row[at];
  } else {
    // Without an earlier row, find what repeats within this one: two numbers of any width.
    constexpr std::size_t period = 16;
    const std::string_view rest = row.substr(std::min(period, row.size()));
    out.put_literals(row.substr(0, period));
    out = put_against(out, rest, find_differences(rest, row.data(), differences_),
                      distance_code(period));
    base = row;
  }
  chunk_.crc = checksum(row, chunk_.crc);
  older_ ^= 1;
  bit_count_ = out.bits_in(chunk_.bytes);
  chunk_.uncompressed_size += row.size();
}

DeflateChunk RowDeflater::finish() {
  if (chunk_.uncompressed_size == 0) return {};
  // An empty stored block leads to the next whole byte.
  BitWriter out(chunk_.bytes, bit_count_);
  out.put(end_of_block.then(stored_block));
  chunk_.bytes.resize((out.bits_in(chunk_.bytes) + 7) / 8);
  chunk_.bytes += stored_header(0);
  chunk_.bytes.shrink_to_fit();
  return std::exchange(*this, {}).chunk_;
}

}  // namespace hoshi::detail::dataset
