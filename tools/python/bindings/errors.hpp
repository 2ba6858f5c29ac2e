#pragma once

#include "hoshi/result.hpp"

namespace hoshi::python {

/// Reaches Python as hoshi.IllegalMoveError.
class IllegalMove : public BadResult {
 public:
  using BadResult::BadResult;
};

/// From now on a BadResult, which reading a failed Result throws, reaches Python as hoshi.Error.
void translate_errors();

}  // namespace hoshi::python
