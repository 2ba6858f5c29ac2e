// NumPy arrays that C++ fills in place. Making, copying or dropping one needs the GIL; writing to
// its data() does not.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <cstddef>
#include <memory>
#include <new>
#include <utility>
#include <vector>

namespace hoshi::python {

template <class T>
using Array = nanobind::ndarray<nanobind::numpy, T, nanobind::c_contig>;

/// The sides of an array, from any kind of integer.
template <class... Sides>
std::vector<std::size_t> shape(Sides... sides) {
  return {static_cast<std::size_t>(sides)...};
}

/// An array that begins on a cache line and is not initialised.
template <class T>
Array<T> new_array(const std::vector<std::size_t>& sides) {
  static constexpr std::align_val_t cache_line{64};
  std::size_t bytes = sizeof(T);
  for (const std::size_t side : sides) bytes *= side;
  void* const data = ::operator new(bytes, cache_line);
  const nanobind::capsule owner(
      data, [](void* memory) noexcept { ::operator delete(memory, cache_line); });
  return {data, sides.size(), sides.data(), owner};
}

/// An array that takes over the memory of `values`, whose size must be the product of `sides`.
template <class T>
Array<T> to_array(std::vector<T>&& values, const std::vector<std::size_t>& sides) {
  auto kept = std::make_unique<std::vector<T>>(std::move(values));
  const nanobind::capsule owner(
      kept.get(), [](void* vector) noexcept { delete static_cast<std::vector<T>*>(vector); });
  return {kept.release()->data(), sides.size(), sides.data(), owner};
}

}  // namespace hoshi::python
