// The report of `check`, for both front ends.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>

#include "hoshi/check.hpp"

namespace hoshi::common {

/// Judges a record four times: by `rules` with each ko rule in turn.
std::map<KoRule, Judgement> judge_by_ko_rule(const Record& record, Rules rules);

/// With `explain`, the fields include the verdict under each ko rule.
nlohmann::ordered_json check_fields(const Record& record, const Rules& rules,
                                    const Judgement& judgement, bool explain);

}  // namespace hoshi::common
