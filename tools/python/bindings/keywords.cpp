#include "keywords.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/counts.hpp"
#include "core/text.hpp"
#include "os/threads.hpp"

namespace hoshi::python {

namespace nb = nanobind;

nb::object Keywords::get(const char* name) const {
  return values_.contains(name) ? nb::object(values_[name]) : nb::none();
}

std::optional<std::string> Keywords::text(const char* name) const {
  const nb::object value = get(name);
  if (value.is_none()) return std::nullopt;
  return read_text(value, name);
}

std::optional<std::uint64_t> Keywords::number(const char* name, std::uint64_t least,
                                              std::uint64_t most) const {
  const std::optional<std::string> value = text(name);
  if (!value) return std::nullopt;
  const auto number = detail::parse_count(*value);
  if (!number || *number < least || *number > most) {
    throw BadResult({fmt::format("invalid {} {}: use a whole number from {} to {}", name,
                                 detail::quote(*value), least, most)});
  }
  return number;
}

bool Keywords::flag(const char* name) const { return static_cast<bool>(nb::bool_(get(name))); }

std::string read_text(nb::handle value, const char* name) {
  if (!nb::isinstance<nb::str>(value) && PyNumber_Check(value.ptr()) == 0) {
    throw nb::type_error(
        fmt::format("{} must be a string or a number, not {}", name, nb::inst_name(value).c_str())
            .c_str());
  }
  const nb::bytes encoded(nb::str(value).attr("encode")("utf-8", "backslashreplace"));
  return {encoded.c_str(), encoded.size()};
}

std::string read_path(nb::handle path) {
  const nb::bytes encoded(nb::module_::import_("os").attr("fsencode")(path));
  std::string bytes(encoded.c_str(), encoded.size());
  if (bytes.find('\0') != std::string::npos) {
    throw BadResult({fmt::format("invalid path {}: it holds a null byte", detail::quote(bytes))});
  }
  return bytes;
}

std::optional<double> read_real(const Keywords& keywords, const char* name) {
  const std::optional<std::string> text = keywords.text(name);
  if (!text) return std::nullopt;
  const std::optional<double> number = detail::parse_number<double>(*text);
  if (!number || !std::isfinite(*number)) {
    throw BadResult({fmt::format("invalid {} {}: use a number", name, detail::quote(*text))});
  }
  return number;
}

BoardSize read_size(const Keywords& keywords) {
  return keywords.read("size", parse_size).value_or(BoardSize());
}

detail::io::RecordOverrides read_overrides(const Keywords& keywords) {
  return {keywords.read("rules", parse_rule_set), keywords.read("ko", parse_ko_rule),
          keywords.read("suicide", parse_suicide_rule), read_komi(keywords)};
}

Rules read_rules(const Keywords& keywords) {
  return read_overrides(keywords).rules_over(std::nullopt);
}

std::optional<Komi> read_komi(const Keywords& keywords) {
  return keywords.read("komi", parse_komi);
}

HandicapRange read_handicaps(const Keywords& keywords) {
  return keywords.read("handicap", parse_handicaps).value_or(HandicapRange());
}

Placement read_placement(const Keywords& keywords) {
  return keywords.read("placement", parse_placement).value_or(Placement::gtp);
}

Backend read_backend(const Keywords& keywords) {
  return keywords.read("backend", parse_backend).value_or(Backend::automatic);
}

std::uint64_t read_seed(const Keywords& keywords) { return keywords.number("seed").value_or(1); }

int read_threads(const Keywords& keywords) {
  return static_cast<int>(keywords.number("threads", 1, detail::os::max_threads).value_or(0));
}

}  // namespace hoshi::python
