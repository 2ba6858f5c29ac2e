#include "selfplay.hpp"

#include <nlohmann/json.hpp>

#include "common/selfplay.hpp"
#include "evaluator.hpp"
#include "records.hpp"
#include "values.hpp"

namespace hoshi::python {

namespace nb = nanobind;

SelfplayOptions read_selfplay_options(const Keywords& keywords) {
  std::vector<Record> from;
  if (keywords.has("start")) {
    for (const nb::handle record : keywords.get("start")) from.push_back(read_record(record));
  }
  SelfplayOptions options = common::read_selfplay_options(keywords, std::move(from));
  if (keywords.has("evaluator")) {
    options.evaluator = to_evaluator(keywords.get("evaluator"), options.layout);
  }
  return options;
}

void run_selfplay_work(SelfplayOptions options,
                       const std::function<void(const SelfplayOptions&)>& work) {
  run_games_interruptibly(options.evaluator.function() != nullptr,
                          [&](const ProgressCallback& on_progress) {
                            options.on_progress = on_progress;
                            work(options);
                          });
}

void bind_selfplay(nb::module_& module) {
  module.def("selfplay", [](const nb::kwargs& given) {
    const std::string folder = read_path(given["out"]);
    SelfplayReport summary;
    run_selfplay_work(read_selfplay_options(Keywords(given)), [&](const SelfplayOptions& options) {
      summary = *selfplay(folder, options);
    });
    return to_fields(common::report_fields(summary));
  });
}

}  // namespace hoshi::python
