// The line-based records of three servers: Tygem's GIB, WBaduk's NGF and Pandanet's UGF.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "hoshi/record.hpp"

namespace hoshi::detail::io {

enum class ServerFormat : std::uint8_t { gib, ngf, ugf };

/// Recognises a format by the end of a file's name, in lower case, or else by its first bytes.
std::optional<ServerFormat> server_format_of(std::string_view name, std::string_view head);

/// The one game of a file. `charset` is as for SgfStream. An error names the line.
Result<Record> parse_server_record(std::string_view bytes, ServerFormat format,
                                   const std::string& charset);

}  // namespace hoshi::detail::io
