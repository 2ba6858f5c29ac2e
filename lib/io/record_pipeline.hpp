// Reads any number of records, works on them in parallel, and delivers the results in order.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "hoshi/record.hpp"

namespace hoshi::detail::io {

/// Where a game was found.
struct Origin {
  std::string file;        ///< Such as "games.zip!2015/a.sgf" in an archive.
  std::uint64_t game = 0;  ///< From 1; 0 for an error of the whole file.
  bool in_collection = false;
  std::uint64_t index = 0;  ///< How many games and errors came before, in all the files.
  /// For the error of a failed checksum, how many of those just before it came from the bytes that
  /// it covers, and so may be wrong.
  std::uint64_t suspects = 0;
};

/// Runs in parallel, and returns the part of its work that has to be done in order.
using RecordWork = std::function<std::function<void()>(const Origin&, const Result<Record>&)>;

/// Calls `work` for each game of the files, the folders and "-" for standard input, and for each
/// error in reading them. What it returns is called in their order, by one thread at a time.
/// Only a few games are in memory at once. An exception stops the run and is passed on.
Result<void> for_each_record(std::span<const std::string> paths, std::string_view charset,
                             int threads, const RecordWork& work);

}  // namespace hoshi::detail::io
