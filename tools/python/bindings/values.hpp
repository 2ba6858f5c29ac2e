// Plain values on their way to Python.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/typing.h>

#include <string_view>

namespace hoshi::python {

/// The arguments from which a Python file makes one of its dataclasses.
using Fields = nanobind::typed<nanobind::dict, nanobind::str, nanobind::any>;

/// Bytes that are not UTF-8, as a file or its name may hold, are escaped.
inline nanobind::str to_str(std::string_view text) {
  return nanobind::str(
      nanobind::bytes(text.data(), text.size()).attr("decode")("utf-8", "backslashreplace"));
}

template <class Range, class Convert>
nanobind::tuple to_tuple(const Range& range, Convert convert) {
  nanobind::list items;
  for (const auto& item : range) items.append(convert(item));
  return nanobind::tuple(items);
}

}  // namespace hoshi::python
