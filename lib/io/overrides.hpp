// Keeps the warnings on many records from repeating themselves.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "hoshi/overrides.hpp"

namespace hoshi::detail::io {

/// Lets each kind of warning through once. Those of one kind differ in numbers and quoted text.
class WarningFilter {
 public:
  bool is_new(std::string_view warning);
  std::uint64_t repeats() const { return repeats_; }

 private:
  std::set<std::string> kinds_;
  std::uint64_t repeats_ = 0;
};

}  // namespace hoshi::detail::io
