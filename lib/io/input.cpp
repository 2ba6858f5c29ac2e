#include "io/input.hpp"

#include <algorithm>
#include <array>

namespace hoshi::detail::io {

bool is_archive(std::string_view head) {
  constexpr std::array<std::string_view, 8> marks{"\x1f\x8b",     "PK\3\4",   "PK\5\6",
                                                  "BZh",          "\3757zXZ", "\x28\xb5\x2f\xfd",
                                                  seven_zip_mark, "Rar!\x1a"};
  constexpr std::size_t tar_mark_offset = 257;
  const bool is_tar = head.size() >= archive_header_size &&
                      head.substr(tar_mark_offset).starts_with("ustar") &&
                      head[tar_mark_offset - 1] == '\0';
  return is_tar || std::any_of(marks.begin(), marks.end(),
                               [&](std::string_view mark) { return head.starts_with(mark); });
}

Input Input::of(std::string_view bytes) {
  return Input([bytes](std::span<char> block) mutable {
    const std::size_t length = bytes.copy(block.data(), block.size());
    bytes.remove_prefix(length);
    return length;
  });
}

Result<std::string_view> Input::peek(std::size_t length) {
  for (std::array<char, 16384> block; buffer_.size() < length && !ended_;) {
    const Result<std::size_t> count = read_(block);
    if (!count) return count.error();
    ended_ = *count == 0;
    buffer_.append(block.data(), *count);
  }
  return std::string_view(buffer_).substr(0, length);
}

Result<std::string> Input::read(std::size_t length) {
  const Result<std::string_view> bytes = peek(length);
  if (!bytes) return bytes.error();
  if (bytes->size() == buffer_.size()) return std::exchange(buffer_, {});
  std::string taken(*bytes);
  buffer_.erase(0, length);
  return taken;
}

}  // namespace hoshi::detail::io
