#include "dataset/leela_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "batch/layout_table.hpp"

namespace hoshi::detail::dataset {
namespace {

char hex_digit(int value) { return static_cast<char>(value + (value < 10 ? '0' : 'a' - 10)); }

void append_plane(std::string& text, std::span<const std::uint8_t> packed) {
  std::array<char, 2 * leela_plane_bytes> line;
  for (std::size_t at = 0; at < leela_plane_bytes; ++at) {
    line[2 * at] = hex_digit(packed[at] >> 4);
    line[2 * at + 1] = hex_digit(packed[at] & 15);
  }
  line[line.size() - 2] = hex_digit(packed.back() >> 7);  // The last point stands alone.
  line.back() = '\n';
  text.append(line.data(), line.size());
}

void append_policy(std::string& text, std::span<const float> policy) {
  static constexpr auto zeros = [] {
    std::array<char, std::size_t{2} * (BoardSize().points() + 1)> all{};
    for (std::size_t at = 0; at < all.size(); ++at) all[at] = at % 2 == 0 ? '0' : ' ';
    return all;
  }();
  for (auto next = policy.begin(); next != policy.end();) {
    const auto share = std::find_if(next, policy.end(), [](float value) { return value != 0; });
    text.append(zeros.data(), 2 * (share - next));
    if (share == policy.end()) break;
    text += fmt::format("{} ", *share);
    next = share + 1;
  }
  text.back() = '\n';
}

}  // namespace

void append_leela_text(std::string& text, std::span<const std::uint8_t> planes, Color to_move,
                       std::span<const float> policy, bool mover_won) {
  for (std::size_t plane = 0; plane < std::size_t{2} * batch::max_history; ++plane) {
    append_plane(text, planes.subspan(plane * leela_plane_bytes, leela_plane_bytes));
  }
  text += to_move == Color::black ? "0\n" : "1\n";
  append_policy(text, policy);
  text += mover_won ? "1\n" : "-1\n";
}

}  // namespace hoshi::detail::dataset
