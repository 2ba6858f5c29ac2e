#include "values.hpp"

#include <nlohmann/json.hpp>

namespace hoshi::python {
namespace {

namespace nb = nanobind;

nb::object json_to_python(const nlohmann::ordered_json& value) {
  if (value.is_object()) return to_fields(value);
  if (value.is_array()) return to_tuple(value, json_to_python);
  if (value.is_string()) return to_str(value.get_ref<const std::string&>());
  if (value.is_boolean()) return nb::bool_(value.get<bool>());
  if (value.is_number_unsigned()) return nb::int_(value.get<std::uint64_t>());
  if (value.is_number_integer()) return nb::int_(value.get<std::int64_t>());
  if (value.is_number_float()) return nb::float_(value.get<double>());
  return nb::none();
}

}  // namespace

Fields to_fields(const nlohmann::ordered_json& report) {
  Fields fields;
  for (const auto& [name, value] : report.items()) fields[name.c_str()] = json_to_python(value);
  return fields;
}

}  // namespace hoshi::python
