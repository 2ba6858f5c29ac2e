// What the table and the chart share: a row for each work and contender, a column for each size,
// and the words for a rate and a machine.
#pragma once

#include <string>
#include <vector>

#include "harness/report/report.hpp"

namespace hoshi::bench {

struct ResultGrid {
  struct Row {
    std::string work;
    std::string contender;
    std::string unit;
    std::string kernel;                     ///< The path of a plug-in; empty for hoshi.
    std::vector<Label> labels;              ///< Those of all sizes.
    std::vector<const Measurement*> cells;  ///< By size. Null where there is no such case.
  };

  std::vector<BoardSize> sizes;
  std::vector<Row> rows;
};

/// The grid points into the report, which must outlive it.
ResultGrid grid_of(const Report& report);

/// The names of a row's labels, with commas.
std::string label_names(const ResultGrid::Row& row);

/// Three digits, such as "1.25M".
std::string short_rate(double rate);

/// The machine and the build, in one line.
std::string describe(const Machine& machine);

}  // namespace hoshi::bench
