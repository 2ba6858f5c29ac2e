// Finds the few bytes in which a row differs from an earlier one.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace hoshi::detail::dataset {

template <class Values>
std::string_view bytes_of(const Values& values) {
  return {reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()};
}

/// Returns the places where `text` differs from `other`, in rising order. They lie in the buffer,
/// which keeps its size to save clearing it.
std::span<const std::uint32_t> find_differences(std::string_view text, const char* other,
                                                std::vector<std::uint32_t>& buffer);

}  // namespace hoshi::detail::dataset
