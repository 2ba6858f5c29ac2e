// The stored form of a partial result. docs/reference/many-machines.md gives the format.
#pragma once

#include <string>
#include <string_view>

#include "playout/partial_result.hpp"

namespace hoshi::detail::playout {

/// A JSON object with the one field `tally`.
std::string to_json(const PlayoutConfig& config, const PartialResult& part);

/// Reads the `tally` of a JSON object. Fails unless it was played with the settings of `config`.
Result<PartialResult> parse_part(const PlayoutConfig& config, std::string_view json);
Result<Stream> stream_of_part(std::string_view json);

}  // namespace hoshi::detail::playout
