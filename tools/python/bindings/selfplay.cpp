#include "selfplay.hpp"

#include <chrono>
#include <limits>
#include <thread>

#include "core/counts.hpp"
#include "datasets.hpp"
#include "evaluator.hpp"
#include "interruptible.hpp"
#include "opening.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

/// The library checks the ranges, and names them.
std::optional<int> read_int(const Keywords& keywords, const char* name) {
  return keywords.number(name, 0, std::numeric_limits<int>::max());
}

}  // namespace

SelfplayOptions read_selfplay_options(const Keywords& keywords) {
  SelfplayOptions options;
  read_opening(keywords, options);
  options.games = keywords.number("games", 1).value_or(options.games);
  options.seed = read_seed(keywords);
  options.komi_spread = read_int(keywords, "komi_spread").value_or(0);
  options.policy = keywords.read("policy", parse_selfplay_policy);
  options.playouts = read_int(keywords, "playouts");
  options.simulations = read_int(keywords, "simulations");
  options.considered = read_int(keywords, "considered");
  options.label_playouts = read_int(keywords, "label_playouts").value_or(0);
  options.positions_per_game = read_int(keywords, "positions_per_game");
  options.layout = keywords.read("layout", parse_layout).value_or(options.layout);
  options.symmetries = keywords.flag("symmetries");
  options.validation = read_real(keywords, "validation").value_or(0);
  options.games_per_shard = keywords.number("games_per_shard");
  options.share = keywords.read("shard", detail::parse_shard).value_or(Share());
  options.threads = read_threads(keywords);
  options.backend = read_backend(keywords);
  options.evaluator_name = keywords.text("evaluator_name").value_or("");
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
    const nb::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    due = Clock::now() + std::chrono::milliseconds(50);
    return true;
  };
  const nb::gil_scoped_release release;
  work(options);
}

void bind_selfplay(nb::module_& module) {
  module.def("selfplay", [](const nb::kwargs& given) {
    const std::string folder = read_path(given["out"]);
    DatasetSummary summary;
    run_selfplay_work(read_selfplay_options(Keywords(given)), [&](const SelfplayOptions& options) {
      summary = *selfplay(folder, options);
    });
    return summary_fields(summary);
  });
}

}  // namespace hoshi::python
