// Arrays of floats as the network kernels need them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <new>
#include <span>

#include "hoshi_kernels/network.hpp"
#include "os/huge_pages.hpp"

namespace hoshi::detail::network {

using kernels::panel_lanes;

constexpr int panels_for(int channels) { return (channels + panel_lanes - 1) / panel_lanes; }
constexpr int padded(int channels) { return panels_for(channels) * panel_lanes; }

inline bool all_finite(std::span<const float> values) {
  // Counting has no early exit, so the compiler can use vectors.
  return std::ranges::count_if(values, [](float value) {
           return !(std::abs(value) <= std::numeric_limits<float>::max());
         }) == 0;
}

/// Floats that begin on a cache line.
class Panels {
 public:
  /// Makes room for `size` floats, and returns them. Their values are lost if the array must grow.
  float* reserve(std::size_t size) {
    if (size > capacity_) {
      capacity_ = 0;
      pages_ = os::allocate_pages(size * sizeof(float));
      if (!pages_) throw std::bad_alloc();
      capacity_ = size;
    }
    return data();
  }

  /// Makes the array begin with `values`, and fills their last panel with zeros.
  float* assign(std::span<const float> values) {
    const int size = padded(static_cast<int>(values.size()));
    std::fill_n(reserve(size), size, 0.F);
    std::ranges::copy(values, data());
    return data();
  }

  float* data() { return reinterpret_cast<float*>(pages_.get()); }
  const float* data() const { return reinterpret_cast<const float*>(pages_.get()); }

 private:
  os::Pages pages_;
  std::size_t capacity_ = 0;
};

}  // namespace hoshi::detail::network
