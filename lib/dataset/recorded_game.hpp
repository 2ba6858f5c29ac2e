// Filters a record for export, and encodes it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "dataset/shard.hpp"
#include "hoshi/dataset.hpp"
#include "hoshi/record.hpp"

namespace hoshi::detail::dataset {

inline constexpr std::size_t max_exported_moves = 10'000;

struct SkipReason {
  std::uint64_t Skipped::*count;
  std::string why;
  bool is_requested = false;  ///< By a filter, so that it needs no remark.
};

struct Accepted {
  Record record;           ///< With the rules and komi that hold.
  std::uint64_t digest;    ///< Of all that the record adds to a data set.
  bool held_out;           ///< Copies of a game agree on it, in any orientation.
  std::uint64_t identity;  ///< Equal for such copies.
  std::vector<std::string> warnings;
};

/// A rank as a number that grows with strength. Professionals are above all amateurs.
Result<int> rank_level(std::string_view text);

/// Whether a record can be exported. Without `options.size`, every size can.
std::variant<Accepted, SkipReason> filter_record(const Result<Record>& record,
                                                 const ExportOptions& options);

/// The position before each move of an accepted record, with that move as its policy. Under
/// NetworkLabels::all, the options' `evaluator` must be their `network`.
EncodedGame encode_record(const Accepted& accepted, std::uint64_t number, const Encoding& encoding,
                          const ExportOptions& options);

}  // namespace hoshi::detail::dataset
