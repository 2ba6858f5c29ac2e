// The entry point of libFuzzer. docs/reference/testing.md says how to run the targets.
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
