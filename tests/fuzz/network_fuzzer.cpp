#include "fuzz/fuzzer.hpp"
#include "fuzz/network_properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return hoshi::fuzz(hoshi::broken_network_property, data, size);
}
