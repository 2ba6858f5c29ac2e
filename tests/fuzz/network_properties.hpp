// What must hold for any bytes that are read as a network.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>

#include "hoshi/network.hpp"
#include "io/charset.hpp"
#include "support/network_file.hpp"

namespace hoshi {

inline std::string broken_property_of_network_file(std::string_view bytes) {
  const auto judge = [](const Error& error) {
    const bool is_one_line =
        !error.message.empty() && error.message.find('\n') == std::string::npos;
    return is_one_line && detail::io::is_utf8(error.message) ? "" : "a bad error message";
  };
  const Result<Network> network = Network::parse(bytes);
  if (!network) return judge(network.error());

  const BoardSize size = *BoardSize::of(5, 2);
  const RandomInputs inputs(size, 1, 1);
  const auto outputs = network->run({1, size, inputs.planes, inputs.globals}, 1);
  if (!outputs) return judge(outputs.error());
  const auto in_range = [](float value) { return std::abs(value) <= 1; };
  const bool valid =
      std::ranges::all_of(outputs->logits, [](float x) { return std::isfinite(x); }) &&
      std::ranges::all_of(outputs->ownership, in_range) && in_range(outputs->values[0]) &&
      std::isfinite(outputs->scores[0]);
  return valid ? "" : "an answer is out of range";
}

/// The property that reading `bytes` breaks; empty if there is none. Chance alone would never get
/// far into a file, so the bytes are also tried as an edit of a valid one: its version, two bytes
/// of position, the number of bytes to remove, and those to insert.
inline std::string broken_network_property(std::string_view bytes) {
  std::string broken = broken_property_of_network_file(bytes);
  if (!broken.empty() || bytes.size() < 4) return broken;
  const auto byte = [&](int index) { return static_cast<unsigned char>(bytes[index]); };
  std::string file = NetworkFile::of(
      {.version = 8 + byte(0) % 10, .channels = 1, .first_side = 1, .nested = true});
  file.replace((byte(1) * 256 + byte(2)) % file.size(), byte(3) % 32, bytes.substr(4));
  return broken_property_of_network_file(file);
}

}  // namespace hoshi
