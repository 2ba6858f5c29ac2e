#include "keywords.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "gil.hpp"
#include "network.hpp"
#include "records.hpp"

namespace hoshi::python {

namespace nb = nanobind;

nb::object Keywords::get(const std::string& name) const {
  return values_.contains(name.c_str()) ? nb::object(values_[name.c_str()]) : nb::none();
}

std::optional<std::string> Keywords::text(const std::string& name) const {
  const nb::object value = get(name);
  if (value.is_none()) return std::nullopt;
  return read_text(value, name);
}

std::optional<PointSet> Keywords::point_list(const std::string& name, BoardSize size) const {
  const nb::object value = get(name);
  if (value.is_none() || nb::isinstance<nb::str>(value)) return std::nullopt;
  return read_points(value, size);
}

std::optional<Network> Keywords::network(const std::string& name) const {
  return read_network(get(name));
}

bool Keywords::flag(const std::string& name) const {
  return static_cast<bool>(nb::bool_(get(name)));
}

std::string read_text(nb::handle value, std::string_view name) {
  if (!nb::isinstance<nb::str>(value) && PyNumber_Check(value.ptr()) == 0) {
    throw nb::type_error(
        fmt::format("{} must be a string or a number, not {}", name, nb::inst_name(value).c_str())
            .c_str());
  }
  const nb::bytes encoded(nb::str(value).attr("encode")("utf-8", "backslashreplace"));
  return {encoded.c_str(), encoded.size()};
}

std::string read_path(nb::handle path) {
  const nb::bytes encoded(
      call_python(nb::module_::import_("os").attr("fsencode"), nb::make_tuple(path)));
  std::string bytes(encoded.c_str(), encoded.size());
  if (bytes.find('\0') != std::string::npos) {
    throw BadResult({fmt::format("invalid path {}: it holds a null byte", detail::quote(bytes))});
  }
  return bytes;
}

}  // namespace hoshi::python
