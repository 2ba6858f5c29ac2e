#include "fuzz/fuzzer.hpp"
#include "fuzz/sgf_properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return hoshi::fuzz(hoshi::broken_sgf_property, data, size);
}
