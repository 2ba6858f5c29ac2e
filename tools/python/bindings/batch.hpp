// What the bindings that take a GameBatch share.
#pragma once

#include <nanobind/ndarray.h>

#include <span>
#include <vector>

#include "arrays.hpp"
#include "hoshi/batch.hpp"

namespace hoshi::python {

template <class T>
using Input =
    nanobind::ndarray<const T, nanobind::ndim<1>, nanobind::c_contig, nanobind::device::cpu>;

template <class T, class AnArray>
std::span<T> elements(const AnArray& array) {
  return {reinterpret_cast<T*>(array.data()), array.nbytes() / sizeof(T)};
}

/// The shape and the type of the planes of `count` games.
std::vector<std::size_t> planes_shape(std::size_t count, Layout layout, BoardSize size);
nanobind::dlpack::dtype planes_type(Layout layout);

}  // namespace hoshi::python
