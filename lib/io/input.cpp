#include "io/input.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/text.hpp"

namespace hoshi::detail::io {

namespace {

bool has_mark(std::string_view head, std::initializer_list<std::string_view> marks) {
  return std::ranges::any_of(marks, [&](std::string_view mark) { return head.starts_with(mark); });
}

/// The oldest kind of tar has no mark, only the checksum of its header in octal.
bool is_tar(std::string_view head) {
  constexpr std::size_t checksum_offset = 148;
  constexpr std::size_t checksum_size = 8;
  constexpr std::size_t mark_offset = 257;
  if (head.size() < archive_header_size || head[mark_offset - 1] != '\0') return false;
  if (head.substr(mark_offset).starts_with("ustar")) return true;
  unsigned sum = 0;
  for (std::size_t at = 0; at < archive_header_size; ++at)
    sum += at - checksum_offset < checksum_size ? ' ' : static_cast<unsigned char>(head[at]);
  const std::string_view digits = trim(head.substr(checksum_offset, checksum_size));
  unsigned stated = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), stated, 8);
  return stated == sum;
}

}  // namespace

bool is_compressed(std::string_view head) {
  // A zstd file may begin with a skippable frame, as those of pzstd do.
  const bool is_skippable =
      head.size() >= 4 && (head[0] & 0xf0) == 0x50 && head.substr(1, 3) == "\x2a\x4d\x18";
  return is_skippable || has_mark(head, {gzip_mark, "BZh", "\3757zXZ", "\x28\xb5\x2f\xfd"});
}

bool is_container(std::string_view head) {
  return is_tar(head) || has_mark(head, {"PK\3\4", "PK\5\6", seven_zip_mark, "Rar!\x1a"});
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

Result<std::string> Input::read_some() {
  if (const Result<std::string_view> bytes = peek(1); !bytes) return bytes.error();
  return std::exchange(buffer_, {});
}

Result<std::size_t> Input::read_some(std::span<char> block) {
  if (buffer_.empty()) return ended_ ? 0 : read_(block);
  const std::size_t length = buffer_.copy(block.data(), block.size());
  buffer_.erase(0, length);
  return length;
}

}  // namespace hoshi::detail::io
