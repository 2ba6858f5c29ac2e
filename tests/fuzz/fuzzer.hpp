// The entry point of libFuzzer, which needs clang. Each NAME_fuzzer.cpp is a target:
//
//   cmake --preset fuzz && cmake --build --preset fuzz
//   build/fuzz/hoshi_sgf_fuzzer -dict=tests/fuzz/sgf.dict -max_total_time=600
//
// Any input must give a result or a one-line error, and what is written must read back the same.
// The test suite runs seeded input through the same checks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hoshi {

/// Ends the run if `broken_property` names one for these bytes.
inline int fuzz(std::string (*broken_property)(std::string_view), const std::uint8_t* data,
                std::size_t size) {
  const std::string broken = broken_property({reinterpret_cast<const char*>(data), size});
  if (!broken.empty()) throw std::logic_error(broken);
  return 0;
}

}  // namespace hoshi
