#include "selfplay.hpp"

#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>

#include "common/dataset.hpp"
#include "common/selfplay.hpp"
#include "evaluator.hpp"
#include "gil.hpp"
#include "interruptible.hpp"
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
    options.evaluator = to_evaluator(keywords.get("evaluator"), options.layout, options.size);
  }
  return options;
}

void run_selfplay_work(SelfplayOptions options,
                       const std::function<void(const SelfplayOptions&)>& work) {
  if (!options.evaluator) {
    return run_interruptibly([&](const StopFlag& stop) {
      options.on_progress = [&](std::uint64_t, std::uint64_t) { return !stop; };
      work(options);
    });
  }
  // Only this thread can serve signals. Taking the GIL is slow while another thread wants it.
  using Clock = std::chrono::steady_clock;
  options.on_progress = [caller = std::this_thread::get_id(), due = Clock::now()](
                            std::uint64_t, std::uint64_t) mutable {
    if (std::this_thread::get_id() != caller || Clock::now() < due) return true;
    const GilAcquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    due = Clock::now() + std::chrono::milliseconds(50);
    return true;
  };
  const GilRelease release;
  work(options);
}

void bind_selfplay(nb::module_& module) {
  module.def("selfplay", [](const nb::kwargs& given) {
    const std::string folder = read_path(given["out"]);
    DatasetSummary summary;
    run_selfplay_work(read_selfplay_options(Keywords(given)), [&](const SelfplayOptions& options) {
      summary = *selfplay(folder, options);
    });
    return to_fields(common::report_fields(summary));
  });
}

}  // namespace hoshi::python
