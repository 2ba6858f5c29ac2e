// Converts strings, ranges and report fields to Python objects.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/typing.h>

#include <nlohmann/json_fwd.hpp>
#include <string_view>

namespace hoshi::python {

/// The arguments from which a Python file makes one of its dataclasses.
using Fields = nanobind::typed<nanobind::dict, nanobind::str, nanobind::any>;

/// Bytes that are not UTF-8, as a file or its name may hold, are escaped.
inline nanobind::str to_str(std::string_view text) {
  return nanobind::str(
      nanobind::bytes(text.data(), text.size()).attr("decode")("utf-8", "backslashreplace"));
}

/// The fields of a report. Its arrays become tuples.
Fields to_fields(const nlohmann::ordered_json& report);

template <class Range, class Convert>
nanobind::tuple to_tuple(const Range& range, Convert convert) {
  nanobind::list items;
  for (const auto& item : range) items.append(convert(item));
  return nanobind::tuple(items);
}

}  // namespace hoshi::python
