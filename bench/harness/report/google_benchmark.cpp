#include "harness/report/google_benchmark.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace hoshi::bench {

std::string to_google_benchmark(const Report& report) {
  using Object = nlohmann::ordered_json;
  Object benchmarks = Object::array();
  for (const Measurement& result : report.results) {
    const auto& [work, size, contender] = result.name;
    const std::string name =
        fmt::format("{}/{}/{}", work,
                    size.is_square() ? std::to_string(size.columns()) : to_string(size), contender);
    const auto add = [&](double rate, const Object& particulars) {
      Object entry{{"name", name},
                   {"run_name", name},
                   {"family_index", &result - report.results.data()},
                   {"per_family_instance_index", 0},
                   {"repetitions", result.rates.size()},
                   {"threads", 1},
                   {"iterations", 1},
                   {"real_time", 1e9 / rate},
                   {"cpu_time", 1e9 / rate},
                   {"time_unit", "ns"},
                   {"items_per_second", rate},
                   {"label", result.unit}};
      entry.update(particulars);
      benchmarks.push_back(std::move(entry));
    };
    for (std::size_t round = 0; round < result.rates.size(); ++round) {
      add(result.rates[round], {{"run_type", "iteration"}, {"repetition_index", round}});
    }
    add(median(result.rates), {{"name", name + "_median"},
                               {"run_type", "aggregate"},
                               {"aggregate_name", "median"},
                               {"aggregate_unit", "time"}});
  }
  const Object context{{"executable", "hoshi bench"},
                       {"json_schema_version", 1},
                       {"num_cpus", report.machine.cores},
                       {"cpu", report.machine.cpu},
                       {"hoshi_version", report.machine.hoshi}};
  return Object{{"context", context}, {"benchmarks", benchmarks}}.dump(
             -1, ' ', false, Object::error_handler_t::replace) +
         '\n';
}

bool is_google_benchmark_report(std::string_view head) {
  return head.starts_with(R"({"context":{"executable":"hoshi bench",)");
}

}  // namespace hoshi::bench
