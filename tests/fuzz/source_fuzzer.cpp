#include "fuzz/fuzzer.hpp"
#include "fuzz/source_properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return hoshi::fuzz(hoshi::broken_source_property, data, size);
}
