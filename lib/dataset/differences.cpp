#include "dataset/differences.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace hoshi::detail::dataset {
namespace {

static_assert(std::endian::native == std::endian::little);

std::uint64_t word_at(const char* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

}  // namespace

std::span<const std::uint32_t> find_differences(std::string_view text, const char* other,
                                                std::vector<std::uint32_t>& buffer) {
  if (text == std::string_view(other, text.size())) return {};
  if (buffer.size() <= text.size()) buffer.resize(text.size() + 1);
  std::uint32_t* found = buffer.data();
  const std::size_t words = text.size() / 8;
  for (std::size_t first = 0; first < words; first += 64) {
    // Which words differ cannot be predicted, so they are found without a branch.
    std::uint64_t differing = 0;
    for (std::size_t word = std::min(first + 64, words); word-- > first;) {
      differing = 2 * differing + (word_at(&text[8 * word]) != word_at(other + 8 * word) ? 1 : 0);
    }
    for (; differing != 0; differing &= differing - 1) {
      const std::size_t start = 8 * (first + std::countr_zero(differing));
      for (auto bits = word_at(&text[start]) ^ word_at(other + start); bits != 0;) {
        const int byte = std::countr_zero(bits) / 8;
        *found++ = static_cast<std::uint32_t>(start + byte);
        bits &= ~(std::uint64_t{0xff} << 8 * byte);
      }
    }
  }
  for (std::size_t at = 8 * words; at < text.size(); ++at) {
    *found = static_cast<std::uint32_t>(at);
    found += text[at] != other[at] ? 1 : 0;
  }
  return {buffer.data(), found};
}

}  // namespace hoshi::detail::dataset
