#include "fuzz/fuzzer.hpp"
#include "fuzz/gtp_properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return hoshi::fuzz(hoshi::broken_gtp_client_property, data, size);
}
