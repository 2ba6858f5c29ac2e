// A row differs from its mover's last one in only a few bytes, so it is made from that one.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "board/kernel_bridge.hpp"
#include "hoshi_kernels/inputs.hpp"

namespace hoshi::detail::dataset {

template <class Values>
std::string_view bytes_of(const Values& values) {
  return {reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()};
}

/// Most games have one ownership for all their rows, so this seldom reads any.
inline bool are_same(std::span<const float> a, std::span<const float> b) {
  return a.size() == b.size() && (a.data() == b.data() || bytes_of(a) == bytes_of(b));
}

/// Bits count from the highest of each byte, as in NumPy's packbits().
inline void flip_bit(std::span<std::uint8_t> row, unsigned bit) {
  row[bit / 8] ^= static_cast<std::uint8_t>(0x80 >> bit % 8);
}

/// Returns the places where `text` differs from `other`, in rising order. They lie in the buffer,
/// which keeps its size to save clearing it.
inline std::span<const std::uint32_t> find_differences(std::string_view text, const char* other,
                                                       std::vector<std::uint32_t>& buffer) {
  if (buffer.size() < text.size()) buffer.resize(text.size());
  return {buffer.data(),
          board::best_kernels<kernels::InputTable>().find_differences(
              reinterpret_cast<const std::uint8_t*>(text.data()),
              reinterpret_cast<const std::uint8_t*>(other), text.size(), buffer.data())};
}

}  // namespace hoshi::detail::dataset
