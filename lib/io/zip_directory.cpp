#include "io/zip_directory.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/decompressor.hpp"

namespace hoshi::detail::io {
namespace {

constexpr std::string_view entry_mark = "PK\1\2";
constexpr std::string_view end_mark = "PK\5\6";
constexpr std::size_t zip_entry_size = 46;
constexpr std::size_t zip_end_size = 22;
constexpr std::size_t search_window = 1 << 16;

[[noreturn]] void fail_directory() {
  throw BadResult(damage("its directory is cut short or broken"));
}

ZipTotals read_directory(Input& input, IsWanted is_wanted) {
  const std::string_view ahead = *input.peek(search_window);
  const std::size_t start = std::min(ahead.find(entry_mark), ahead.find(end_mark));
  if (start == std::string_view::npos) fail_directory();
  input.read(start).value();

  ZipTotals listed;
  while (*input.peek(entry_mark.size()) == entry_mark) {
    const std::string entry = *input.read(zip_entry_size);
    if (entry.size() < zip_entry_size) fail_directory();
    const auto field = [&](std::size_t offset, int size) {
      return read_little_endian(std::string_view(entry).substr(offset), size);
    };
    const std::uint32_t size = field(24, 4);
    const std::uint32_t name_length = field(28, 2);
    const std::string rest = *input.read(name_length + field(30, 2) + field(32, 2));
    if (!listed.add(rest.substr(0, name_length), is_wanted)) continue;
    if (size == 0xffff'ffff) listed.bytes.reset();  // A zip64 field has the size.
    if (listed.bytes) *listed.bytes += size;
  }
  const std::string_view tail = *input.peek(search_window);
  const std::size_t end = tail.find(end_mark);
  if (end == std::string_view::npos || tail.size() - end < zip_end_size) fail_directory();
  return listed;
}

}  // namespace

bool ZipTotals::add(std::string name, IsWanted is_wanted) {
  std::ranges::replace(name, '\\', '/');  // libarchive does so to some names.
  const bool counts = is_wanted(name);
  ++entries;
  if (counts && wanted) ++*wanted;
  return counts;
}

std::uint32_t read_little_endian(std::string_view bytes, int size) {
  std::uint32_t number = 0;
  while (size-- > 0) number = number << 8 | static_cast<unsigned char>(bytes.at(size));
  return number;
}

Result<void> check_zip_directory(Input& input, const ZipTotals& found, IsWanted is_wanted) {
  try {
    const ZipTotals listed = read_directory(input, is_wanted);
    if (listed.entries != found.entries) {
      return damage(fmt::format("its directory lists {} entries, and {} were found", listed.entries,
                                found.entries));
    }
    const bool sizes_differ = found.bytes && listed.bytes && found.bytes != listed.bytes;
    if (found.wanted && (found.wanted != listed.wanted || sizes_differ))
      return damage("its directory lists other files than were found");
    return {};
  } catch (const BadResult& failure) {
    return Error{failure.what(), failure.kind()};
  }
}

}  // namespace hoshi::detail::io
