// Counts the rows of a data set that have each label.
#pragma once

#include <cstdint>
#include <string>

#include "dataset/plan.hpp"

namespace hoshi::detail::dataset {

struct KnownRows {
  std::uint64_t result = 0;
  std::uint64_t score = 0;
  std::uint64_t ownership = 0;

  void add(const KnownRows& more, std::uint64_t copies = 1) {
    result += copies * more.result;
    score += copies * more.score;
    ownership += copies * more.ownership;
  }
};

/// Reads the labels of a sound shard of so many `positions`. Throws BadResult if it cannot.
KnownRows read_known_rows(const std::string& path, const Encoding& encoding,
                          std::uint64_t positions);

}  // namespace hoshi::detail::dataset
