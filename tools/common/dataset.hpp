// The options of `export` and the reports on data sets, for both front ends.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "common/options.hpp"
#include "hoshi/dataset.hpp"

namespace hoshi::common {

ExportOptions read_export_options(const OptionSource& source);

nlohmann::ordered_json report_fields(const DatasetSummary& summary);
nlohmann::ordered_json report_fields(const ExportReport& report);
nlohmann::ordered_json report_fields(const DatasetCheck& check);

}  // namespace hoshi::common
