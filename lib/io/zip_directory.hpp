// The directory at the end of a zip, which says what the archive must have held.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/input.hpp"

namespace hoshi::detail::io {

/// Whether the file of this name is to be read.
using IsWanted = bool (*)(std::string_view name);

/// Sums over the entries of a zip, so that comparing two lists needs no memory for either.
struct ZipTotals {
  std::uint64_t entries = 0;
  /// These two are of the wanted files, and empty where they are not known.
  std::optional<std::uint64_t> wanted = 0;
  std::optional<std::uint64_t> bytes = 0;

  /// Counts an entry, and returns whether it is wanted.
  bool add(std::string name, IsWanted is_wanted);
};

/// The number in the first `size` bytes, lowest byte first.
std::uint32_t read_little_endian(std::string_view bytes, int size);

/// Reads the directory that follows the last entry, and fails unless it lists what was `found`.
Result<void> check_zip_directory(Input& input, const ZipTotals& found, IsWanted is_wanted);

}  // namespace hoshi::detail::io
