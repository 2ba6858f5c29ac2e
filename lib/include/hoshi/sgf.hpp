// Game records in SGF. docs/reference/records.md says what is read, and the limits.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "hoshi/record.hpp"
#include "hoshi/result.hpp"

namespace hoshi {

/// Every game in the bytes of an SGF file; there is at least one. Fails at the first bad game, with
/// its line and column. Text is decoded by a byte-order mark, else `charset`, else CA, else as
/// UTF-8.
Result<std::vector<Record>> parse_sgf(std::string_view bytes, std::string_view charset = {});

/// One game of a file, counted from 1: SGF, a server's format, or an archive of them. An error
/// names the file. This function alone is in hoshi::hoshi, and not in hoshi::rules.
Result<Record> load_sgf(const std::string& path, std::uint64_t game = 1,
                        std::string_view charset = {});

/// The record as FF[4] in UTF-8. Its points must be on the board.
std::string to_sgf(const Record& record);

}  // namespace hoshi
