// Finds the first illegal move of a record.
#pragma once

#include <optional>

#include "hoshi/record.hpp"
#include "hoshi/result.hpp"
#include "hoshi/rules.hpp"

namespace hoshi {

/// The first fault of a record, if it has one.
struct Judgement {
  Verdict verdict = Verdict::legal;
  int move = 0;  ///< The number of the illegal move, from 1; 0 without one.
  /// For `ko` and `superko`, the move after which the repeated position first stood; 0 for the
  /// setup.
  std::optional<int> repeats;

  friend bool operator==(const Judgement&, const Judgement&) = default;
};

/// Judges every move of a record. Fails only for stones that cannot be set up.
Result<Judgement> check(const Record& record, const Rules& rules);

}  // namespace hoshi
