#pragma once

#include "hoshi/dataset.hpp"
#include "values.hpp"

namespace hoshi::python {

/// The fields that every report on a data set has.
Fields summary_fields(const DatasetSummary& summary);

}  // namespace hoshi::python
