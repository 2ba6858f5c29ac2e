#include "harness/report/json.hpp"

#include <fmt/format.h>

#include <set>
#include <tuple>

#include "harness/report/compare.hpp"
#include "io/json.hpp"
#include "os/files.hpp"

namespace hoshi::bench {
namespace {

using Json = nlohmann::ordered_json;
using detail::io::JsonField;

constexpr std::string_view format_name = "hoshi-bench";
constexpr std::size_t max_bytes = std::size_t{8} << 20;

Json json_of(const Measurement& result) {
  Json json{{"case", result.name.work},
            {"size", to_string(result.name.size)},
            {"contender", result.name.contender},
            {"unit", result.unit},
            {"median", median(result.rates)},
            {"spread", spread(result.rates)},
            {"rates", result.rates}};
  for (const auto& [label, evidence] : result.labels) json["labels"][label] = evidence;
  if (result.ownership_error) json["ownership_error"] = *result.ownership_error;
  if (result.change) {
    const auto& [ratio, interval] = result.change->ratio;
    json["change"] = {{"verdict", name(result.change->trend)},
                      {"old_median", result.change->old_median},
                      {"ratio", ratio},
                      {"interval", interval ? Json{interval->low, interval->high} : Json()}};
  }
  return json;
}

Json json_of(const PluginFault& fault) {
  Json json{{"kernel", fault.kernel},
            {"function", fault.function},
            {"description", fault.description},
            {"blocks", fault.blocks}};
  if (!fault.sgf.empty()) json["sgf"] = fault.sgf;
  if (!fault.file.empty()) json["file"] = fault.file;
  return json;
}

BoardSize size_of(const JsonField& field) {
  const Result<BoardSize> size = parse_size(field.text());
  return field.require(static_cast<bool>(size), "a size such as 19x19"), *size;
}

std::vector<double> rates_of(const JsonField& field) {
  const nlohmann::json& list = field.json();
  field.require(list.is_array() && !list.empty() && list.size() <= max_rounds,
                fmt::format("a list of 1 to {} rates", max_rounds));
  std::vector<double> rates;
  for (const JsonField& item : field.items()) {
    rates.push_back(item.real());
    item.require(rates.back() >= 1e-9 && rates.back() <= 1e18, "a number from 1e-9 to 1e18");
  }
  return rates;
}

Report report_of(const JsonField& root) {
  const JsonField machine = root["machine"];
  // Not in braces: g++ 12 destroys an inner aggregate twice if a later initializer throws.
  Report report;
  report.machine.cpu = machine["cpu"].text();
  report.machine.compiler = machine["compiler"].text();
  report.machine.flags = machine["flags"].text();
  report.seed = root["seed"].whole_number();
  report.control = rates_of(root["control"]);
  std::set<std::tuple<std::string, std::string, std::string>> seen;
  for (const JsonField& result : root["results"].items()) {
    CaseName name{result["case"].text(), size_of(result["size"]), result["contender"].text()};
    result.require(seen.emplace(name.work, to_string(name.size), name.contender).second,
                   "a new case: the file has it twice");
    report.results.push_back({.name = std::move(name), .rates = rates_of(result["rates"])});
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
  if (!report.kernels.empty()) json["kernel"] = fmt::to_string(fmt::join(report.kernels, ","));
  for (const PluginFault& fault : report.faults) json["faults"].push_back(json_of(fault));
  if (!report.faults.empty()) json["fault"] = json_of(report.faults.front());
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
    const nlohmann::json json = *detail::io::parse_json(bytes);
    if (!json.contains("format") || json["format"] != std::string(format_name)) {
      throw BadResult({"it is not a report of the benchmark", ErrorKind::malformed_input});
    }
    const JsonField root(json);
    const std::uint64_t version = root["version"].whole_number();
    root["version"].require(version > 0, "1 or more");
    if (version <= report_version) return report_of(root);
    return Error{fmt::format("it has version {}, and this hoshi reads up to {}: use a newer hoshi",
                             version, report_version),
                 ErrorKind::unsupported};
  } catch (const BadResult& error) {
    return Error{fmt::format("{}: give a file that 'hoshi bench --out' wrote", error.what()),
                 error.kind()};
  }
}

Result<Report> load_report(const std::string& path) {
  const Result<std::string> bytes = detail::os::read_file(path, max_bytes);
  Result<Report> report = bytes ? parse_report(*bytes) : bytes.error();
  if (report) return report;
  return Error{fmt::format("cannot read {}: {}", path, report.error().message),
               report.error().kind};
}

}  // namespace hoshi::bench
