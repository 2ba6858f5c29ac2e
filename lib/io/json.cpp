#include "io/json.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/text.hpp"
#include "io/charset.hpp"

namespace hoshi::detail::io {
namespace {

using Json = nlohmann::json;

/// A first pass that builds nothing, so that a huge or deep document is refused in little memory.
class JsonLimitCheck final : public Json::json_sax_t {
 public:
  Error error;

  bool null() override { return count(); }
  bool boolean(bool /*value*/) override { return count(); }
  bool number_integer(number_integer_t /*value*/) override { return count(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
  bool string(string_t& /*value*/) override { return count(); }
  bool binary(binary_t& /*value*/) override { return count(); }
  bool key(string_t& /*name*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return nest(1) && count(); }
  bool start_array(std::size_t /*size*/) override { return nest(1) && count(); }
  bool end_object() override { return nest(-1); }
  bool end_array() override { return nest(-1); }

  bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                   const Json::exception& fault) override {
    // The library's message has its own code before the reason, and any amount of the text after.
    std::string_view reason = fault.what();
    reason.remove_prefix(reason.find("] ") + 2);
    error = {fmt::format("it is not JSON ({})", reason.substr(0, reason.find(';')).substr(0, 150)),
             ErrorKind::malformed_input};
    return false;
  }

 private:
  bool count() {
    return ++values_ <= max_json_values ||
           refuse(fmt::format("it has more than {} values", max_json_values));
  }
  bool nest(int step) {
    depth_ += step;
    return depth_ <= max_json_nesting ||
           refuse(fmt::format("it is nested more than {} deep", max_json_nesting));
  }
  bool refuse(std::string message) {
    error = {std::move(message), ErrorKind::limit_exceeded};
    return false;
  }

  std::size_t values_ = 0;
  int depth_ = 0;
};

}  // namespace

Result<Json> parse_json(std::string_view bytes) {
  const std::string text = to_utf8(bytes, charset_of_bom(bytes).value_or("UTF-8"));
  JsonLimitCheck check;
  if (!Json::sax_parse(text, &check, Json::input_format_t::json, true, true)) return check.error;
  return Json::parse(text, nullptr, true, true);
}

JsonField JsonField::operator[](const std::string& key) const {
  std::string path = path_.empty() ? printable(key) : path_ + '.' + printable(key);
  if (!value_->contains(key)) throw BadResult({path + " is missing", ErrorKind::malformed_input});
  return JsonField((*value_)[key], std::move(path));
}

std::vector<JsonField> JsonField::items() const {
  require(value_->is_array(), "a list");
  std::vector<JsonField> fields;
  for (const Json& item : *value_)
    fields.emplace_back(item, fmt::format("{}[{}]", path_, fields.size()));
  return fields;
}

std::string JsonField::text() const {
  return require(value_->is_string(), "text"), value_->get<std::string>();
}

bool JsonField::boolean() const {
  return require(value_->is_boolean(), "true or false"), value_->get<bool>();
}

double JsonField::real() const {
  return require(value_->is_number(), "a number"), value_->get<double>();
}

std::int64_t JsonField::integer(std::int64_t least, std::int64_t most) const {
  const bool fits = value_->is_number_unsigned()
                        ? std::in_range<std::int64_t>(value_->get<std::uint64_t>())
                        : value_->is_number_integer();
  const std::int64_t number = fits ? value_->get<std::int64_t>() : 0;
  if (!fits || number < least || number > most) {
    require(false, fmt::format("a whole number from {} to {}", least, most));
  }
  return number;
}

std::uint64_t JsonField::whole_number() const {
  if (value_->is_number_unsigned()) return value_->get<std::uint64_t>();
  const double number = value_->is_number() ? value_->get<double>() : -1;
  require(number >= 0 && number <= 0x1p64 && number == std::floor(number), "a whole number");
  return number == 0x1p64 ? UINT64_MAX : static_cast<std::uint64_t>(number);
}

void JsonField::require(bool condition, std::string_view what) const {
  if (!condition)
    throw BadResult({fmt::format("{} is not {}", path_, what), ErrorKind::malformed_input});
}

}  // namespace hoshi::detail::io
