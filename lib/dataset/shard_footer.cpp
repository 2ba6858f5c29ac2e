#include "dataset/shard_footer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <filesystem>

#include "dataset/crc32.hpp"
#include "dataset/npz_writer.hpp"
#include "os/files.hpp"

namespace hoshi::detail::dataset {
namespace {

// The mark, then three numbers of 16 hexadecimal digits and a checksum of 8, each after a space.
constexpr std::string_view mark = "hoshi-shard-1";
constexpr std::size_t number_digits = 16;
constexpr std::size_t crc_digits = 8;
constexpr std::size_t footer_size = mark.size() + 3 * (1 + number_digits) + 1 + crc_digits;

std::string_view ending_of(ShardFormat format) {
  return format == ShardFormat::leela_zero ? gzip_ending : "";
}

std::string text_of(const ShardFooter& footer, std::uint32_t crc) {
  return fmt::format("{} {:016x} {:016x} {:016x} {:08x}", mark, footer.plan, footer.shard,
                     footer.positions, crc);
}

}  // namespace

std::string footer_text(const ShardFooter& footer) { return text_of(footer, 0); }

void finish_footer(std::string& file, ShardFormat format) {
  const std::size_t at = file.size() - ending_of(format).size() - crc_digits;
  file.replace(at, crc_digits, fmt::format("{:08x}", checksum({file.data(), at})));
}

std::optional<ShardFileInfo> parse_footer(std::string_view file, ShardFormat format) {
  const std::string_view ending = ending_of(format);
  if (file.size() < footer_size + ending.size() || !file.ends_with(ending)) return std::nullopt;
  const std::string_view text = file.substr(file.size() - ending.size() - footer_size, footer_size);

  std::array<std::uint64_t, 4> numbers{};
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const auto digits = text.substr(mark.size() + 1 + index * (1 + number_digits), number_digits);
    std::from_chars(digits.data(), digits.data() + digits.size(), numbers[index], 16);
  }
  const ShardFooter footer{numbers[0], numbers[1], numbers[2]};
  const auto crc = static_cast<std::uint32_t>(numbers[3]);
  if (text != text_of(footer, crc)) return std::nullopt;
  const std::string_view rest = file.substr(file.size() - ending.size() - crc_digits);
  return ShardFileInfo{footer, file.size(), checksum(rest, crc)};
}

Result<std::optional<ShardFileInfo>> read_footer(const std::string& path, ShardFormat format) {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(path, error);
  if (error) return Error{error.message(), ErrorKind::io};
  const std::size_t length = std::min<std::uint64_t>(size, footer_size + ending_of(format).size());
  const Result<std::string> tail = os::read_part(path, size - length, length);
  if (!tail) return tail.error();
  std::optional<ShardFileInfo> info = parse_footer(*tail, format);
  if (info) info->bytes = size;
  return info;
}

Result<std::uint32_t> checksum_of_file(const std::string& path) {
  constexpr std::size_t step = std::size_t{1} << 20;
  std::uint32_t crc = 0;
  for (std::uint64_t offset = 0;; offset += step) {
    const Result<std::string> part = os::read_part(path, offset, step);
    if (!part) return part.error();
    crc = checksum(*part, crc);
    if (part->size() < step) return crc;
  }
}

}  // namespace hoshi::detail::dataset
