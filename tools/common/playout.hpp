// The options and the report of `playout`, for both front ends.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "common/options.hpp"
#include "hoshi/playout.hpp"

namespace hoshi::common {

/// The games go on from the end of `from` if there is one, by the rules that it names.
PlayoutOptions read_playout_options(const OptionSource& source, std::optional<Record> from,
                                    std::optional<PolicyWeights> weights);

/// The signature in 16 hexadecimal digits.
std::string signature_text(const PlayoutReport& report);
nlohmann::ordered_json report_fields(const PlayoutReport& report);

}  // namespace hoshi::common
