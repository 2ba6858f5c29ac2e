#include "data/leela_text.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdint>

namespace hoshi::detail {

void append_leela_text(std::string& text, const BitPlanes& planes, Color to_move,
                       std::span<const float> policy, bool mover_won) {
  constexpr std::string_view digits = "0123456789abcdef";
  constexpr std::size_t whole_bytes = BoardSize().points() / 8;
  for (std::size_t plane = 0; plane < std::size_t{2} * max_history; ++plane) {
    std::array<std::uint8_t, whole_bytes + 1> packed;
    planes.pack_plane(plane, packed);
    std::array<char, 2 * whole_bytes + 2> line;
    for (std::size_t at = 0; at < whole_bytes; ++at) {
      line[2 * at] = digits[packed[at] >> 4];
      line[2 * at + 1] = digits[packed[at] & 15];
    }
    line[2 * whole_bytes] = digits[packed.back() >> 7];  // The last point stands alone.
    line.back() = '\n';
    text.append(line.data(), line.size());
  }
  text += to_move == Color::black ? "0\n" : "1\n";
  for (const float share : policy) {
    if (share == 0) {
      text += '0';
    } else {
      text += fmt::format("{}", share);
    }
    text += ' ';
  }
  text.back() = '\n';
  text += mover_won ? "1\n" : "-1\n";
}

}  // namespace hoshi::detail
