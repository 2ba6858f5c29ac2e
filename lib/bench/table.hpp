// A report laid out with a row for each work and contender, and a column for each size.
#pragma once

#include <string>
#include <vector>

#include "bench/report.hpp"

namespace hoshi::bench {

struct Grid {
  struct Row {
    std::string work;
    std::string contender;
    std::string unit;
    std::vector<const Measurement*> cells;  ///< By size. Null where there is no such case.
  };

  std::vector<BoardSize> sizes;
  std::vector<Row> rows;
};

/// It points into the report.
Grid grid_of(const Report& report);

/// Three digits, such as "1.25M".
std::string short_rate(double rate);

/// The machine and the build, in one line.
std::string describe(const Machine& machine);

/// The whole report in lines of text, with the comparison if there is one.
std::string to_table(const Report& report);

}  // namespace hoshi::bench
