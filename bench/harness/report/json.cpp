#include "harness/report/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <memory>
#include <nlohmann/json.hpp>
#include <set>
#include <system_error>
#include <tuple>

#include "core/text.hpp"
#include "harness/report/compare.hpp"
#include "io/charset.hpp"

namespace hoshi::bench {
namespace {

using Json = nlohmann::ordered_json;
/// Finds a key in logarithmic time, however many a file has.
using ReadJson = nlohmann::json;

constexpr std::string_view format_name = "hoshi-bench";
constexpr std::size_t max_megabytes = 8;
constexpr std::size_t max_bytes = max_megabytes << 20;
constexpr int max_depth = 16;

Json json_of(const Measurement& result) {
  Json json{{"case", result.name.work},
            {"size", to_string(result.name.size)},
            {"contender", result.name.contender},
            {"unit", result.unit},
            {"median", median(result.rates)},
            {"spread", spread(result.rates)},
            {"rates", result.rates}};
  if (result.change) {
    const auto& [ratio, interval] = result.change->ratio;
    json["change"] = {{"verdict", name(result.change->trend)},
                      {"old_median", result.change->old_median},
                      {"ratio", ratio},
                      {"interval", interval ? Json{interval->low, interval->high} : Json()}};
  }
  return json;
}

/// A value and the way to it, for errors. Reading it as what it is not throws BadResult.
class Field {
 public:
  Field(const ReadJson& value, std::string path) : value_(value), path_(std::move(path)) {}

  Field operator[](const std::string& key) const {
    const std::string path = path_.empty() ? key : path_ + '.' + key;
    if (!value_.contains(key)) throw BadResult({path + " is missing"});
    return {value_[key], path};
  }

  std::vector<Field> items() const {
    require(value_.is_array(), "a list");
    std::vector<Field> fields;
    for (const ReadJson& item : value_) {
      fields.emplace_back(item, fmt::format("{}[{}]", path_, fields.size()));
    }
    return fields;
  }

  std::string text() const {
    return require(value_.is_string(), "text"), value_.get<std::string>();
  }

  std::uint64_t whole_number() const {
    if (value_.is_number_unsigned()) return value_.get<std::uint64_t>();
    // Tools that hold every number as a double may write 1.0, or round a large seed.
    const double number = value_.is_number() ? value_.get<double>() : -1;
    require(number >= 0 && number <= 0x1p64 && number == std::floor(number), "a whole number");
    return number == 0x1p64 ? UINT64_MAX : static_cast<std::uint64_t>(number);
  }

  BoardSize size() const {
    const Result<BoardSize> size = parse_size(text());
    return require(static_cast<bool>(size), "a size such as 19x19"), *size;
  }

  std::vector<double> rates() const {
    require(value_.is_array() && !value_.empty() && value_.size() <= max_rounds,
            fmt::format("a list of 1 to {} rates", max_rounds));
    std::vector<double> rates;
    for (const Field& item : items()) {
      const double rate = item.value_.is_number() ? item.value_.get<double>() : 0;
      item.require(rate >= 1e-9 && rate <= 1e18, "a number from 1e-9 to 1e18");
      rates.push_back(rate);
    }
    return rates;
  }

  void require(bool holds, std::string_view kind) const {
    if (!holds) throw BadResult({fmt::format("{} is not {}", path_, kind)});
  }

 private:
  const ReadJson& value_;
  std::string path_;
};

ReadJson parse_json(std::string_view bytes) {
  std::string text;
  const std::string wide = detail::io::wide_charset(bytes);
  detail::io::Decoder(wide.empty() ? "UTF-8" : wide).decode(bytes, true, text);
  // With a callback, the library takes quadratic time over the objects that it keeps in a list. So
  // the depth is checked in a pass of its own, which keeps nothing.
  const auto check_depth = [](int depth, ReadJson::parse_event_t, const ReadJson&) {
    if (depth <= max_depth) return false;
    throw BadResult({fmt::format("it is nested more than {} deep", max_depth)});
  };
  try {
    std::ignore = ReadJson::parse(text, check_depth, true, true);
    return ReadJson::parse(text, nullptr, true, true);
  } catch (const ReadJson::exception& error) {
    // The library's message has its own code before the fault, and any amount of the text after.
    const std::string_view message = error.what();
    const std::string_view fault = message.substr(message.find("] ") + 2);
    throw BadResult(
        {fmt::format("it is not JSON ({})", fault.substr(0, fault.find(';')).substr(0, 150))});
  }
}

Report report_of(const Field& root) {
  const Field machine = root["machine"];
  // Not in braces: g++ 12 destroys an inner aggregate twice if a later initializer throws.
  Report report;
  report.machine.cpu = machine["cpu"].text();
  report.machine.compiler = machine["compiler"].text();
  report.machine.flags = machine["flags"].text();
  report.seed = root["seed"].whole_number();
  report.control = root["control"].rates();
  std::set<std::tuple<std::string, std::string, std::string>> seen;
  for (const Field& result : root["results"].items()) {
    CaseName name{result["case"].text(), result["size"].size(), result["contender"].text()};
    result.require(seen.emplace(name.work, to_string(name.size), name.contender).second,
                   "a new case: the file has it twice");
    report.results.push_back({.name = std::move(name), .rates = result["rates"].rates()});
  }
  return report;
}

}  // namespace

std::string to_json(const Report& report) {
  const Machine& machine = report.machine;
  Json json{{"format", format_name},
            {"version", report_version},
            {"machine",
             {{"cpu", machine.cpu},
              {"cores", machine.cores},
              {"system", machine.system},
              {"compiler", machine.compiler},
              {"flags", machine.flags},
              {"hoshi", machine.hoshi}}},
            {"seed", report.seed},
            {"control", report.control}};
  if (!report.kernel.empty()) json["kernel"] = report.kernel;
  if (report.drift) json["drift"] = *report.drift;
  json["results"] = Json::array();
  for (const Measurement& result : report.results) json["results"].push_back(json_of(result));
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

bool is_report(std::string_view head) {
  return head.starts_with(
      fmt::format(R"({{"format":"{}","version":{},)", format_name, report_version));
}

Result<Report> parse_report(std::string_view bytes) {
  try {
    if (bytes.size() > max_bytes) throw BadResult({fmt::format("it is over {} MB", max_megabytes)});
    const ReadJson json = parse_json(bytes);
    if (!json.contains("format") || json["format"] != std::string(format_name)) {
      throw BadResult({"it is not a report of the benchmark"});
    }
    const Field root(json, "");
    const std::uint64_t version = root["version"].whole_number();
    root["version"].require(version > 0, "1 or more");
    if (version <= report_version) return report_of(root);
    return Error{fmt::format("it has version {}, and this hoshi reads up to {}: use a newer hoshi",
                             version, report_version)};
  } catch (const BadResult& error) {
    return Error{fmt::format("{}: give a file that 'hoshi bench --out' wrote", error.what())};
  }
}

Result<Report> load_report(const std::string& path) {
  const auto failure = [&](std::string_view reason) {
    return Error{fmt::format("cannot read {}: {}", path, reason)};
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rbe"),
                                                             std::fclose);
  if (!file) return failure(std::generic_category().message(errno));
  std::string bytes(max_bytes + 1, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
  if (std::ferror(file.get()) != 0) return failure(std::generic_category().message(errno));
  Result<Report> report = parse_report(bytes);
  return report ? std::move(report) : failure(report.error().message);
}

}  // namespace hoshi::bench
