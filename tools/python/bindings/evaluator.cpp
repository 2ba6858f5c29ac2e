#include "evaluator.hpp"

#include <fmt/format.h>

#include <chrono>
#include <thread>

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "arrays.hpp"
#include "interruptible.hpp"
#include "network.hpp"

namespace hoshi::python {
namespace {

namespace nb = nanobind;

using Floats = nb::ndarray<const float, nb::c_contig, nb::device::cpu>;

/// The arrays own the memory, so the evaluator may keep them or change them.
nb::dict to_batch(Leaves leaves, Layout layout) {
  const BoardSize size = leaves.size;
  const std::size_t count = leaves.count;
  const auto [first, second, third] = hoshi::shape(layout, size);
  nb::dict batch;
  batch["planes"] = to_array(std::move(leaves.planes), shape(count, first, second, third));
  batch["legal"] = nb::cast(to_array(std::move(leaves.legal), shape(count, size.points() + 1)))
                       .attr("view")("bool");
  if (layout == Layout::katago)
    batch["global_features"] =
        to_array(std::move(leaves.global_features), shape(count, global_feature_count));
  batch["komi"] = to_array(std::move(leaves.komi), shape(count));
  batch["handicap"] = to_array(std::move(leaves.handicap), shape(count));
  return batch;
}

/// Reads anything that NumPy reads in one of two shapes.
std::vector<float> read_numbers(nb::handle given, const char* what, const nb::tuple& expected,
                                const nb::tuple& alternative) {
  const nb::object array = nb::module_::import_("numpy").attr("asarray")(given);
  const nb::object sides = array.attr("shape");
  if (!sides.equal(expected) && !sides.equal(alternative)) {
    throw BadResult({fmt::format("the evaluator gave {} of shape {}: use {}", what,
                                 nb::str(sides).c_str(), nb::str(nb::handle(expected)).c_str())});
  }
  const nb::object floats = array.attr("astype")(
      "float32", nb::arg("order") = "C", nb::arg("casting") = "same_kind", nb::arg("copy") = false);
  const auto numbers = nb::cast<Floats>(floats);
  return {numbers.data(), numbers.data() + numbers.size()};
}

Predictions read_predictions(const nb::object& answer, std::size_t count, BoardSize size) {
  const auto logits = [&](nb::handle given) {
    const nb::tuple sides = nb::make_tuple(count, size.points() + 1);
    return read_numbers(given, "logits", sides, sides);
  };
  const auto column = [&](nb::handle given, const char* what) {
    return read_numbers(given, what, nb::make_tuple(count), nb::make_tuple(count, 1));
  };
  if (nb::isinstance(answer, nb::module_::import_("collections.abc").attr("Mapping"))) {
    const Keywords fields{nb::borrow<nb::dict>(nb::builtins()["dict"](answer))};
    if (!fields.has("logits") || !fields.has("value"))
      throw BadResult({"the evaluator gave a dict without 'logits' or 'value': give both"});
    Predictions predictions{logits(fields.get("logits")), column(fields.get("value"), "a value")};
    if (fields.has("score")) predictions.scores = column(fields.get("score"), "a score");
    if (fields.has("ownership")) {
      predictions.ownership = read_numbers(fields.get("ownership"), "an ownership",
                                           nb::make_tuple(count, size.points()),
                                           nb::make_tuple(count, size.rows(), size.columns()));
    }
    return predictions;
  }
  const bool is_sequence = nb::isinstance<nb::tuple>(answer) || nb::isinstance<nb::list>(answer);
  if (!is_sequence || nb::len(answer) != 2) {
    throw BadResult({fmt::format(
        "the evaluator gave a {}{}: return the pair (logits, values), or a dict",
        nb::inst_name(answer).c_str(), is_sequence ? fmt::format(" of {}", nb::len(answer)) : "")});
  }
  return {logits(answer[0]), column(answer[1], "values")};
}

}  // namespace

GumbelOptions read_gumbel_options(const Keywords& keywords) {
  GumbelOptions options;
  options.layout = read(keywords, "layout", parse_layout).value_or(options.layout);
  options.simulations = read_int(keywords, "simulations", 1, GumbelOptions::max_simulations)
                            .value_or(options.simulations);
  options.considered = read_int(keywords, "considered", 1).value_or(options.considered);
  options.noise = read_real(keywords, "noise").value_or(options.noise);
  options.random_orientation = keywords.flag("random_orientation");
  options.batch_size = read_int(keywords, "batch_size", 1).value_or(0);
  options.leaves_per_game = read_int(keywords, "leaves_per_game", 1);
  options.seed = read_seed(keywords);
  options.threads = read_threads(keywords);
  return options;
}

Evaluator to_evaluator(nb::handle callable, Layout layout) {
  if (names_network(callable)) return read_network(callable);
  if (PyCallable_Check(callable.ptr()) == 0) {
    throw nb::type_error(fmt::format("evaluator must be a hoshi.Network or callable, not {}",
                                     nb::inst_name(callable).c_str())
                             .c_str());
  }
  return [=](Leaves leaves) -> Predictions {
    const GilAcquire gil;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    const std::size_t count = leaves.count;
    const BoardSize size = leaves.size;
    return read_predictions(
        call_python(callable, nb::make_tuple(to_batch(std::move(leaves), layout))), count, size);
  };
}

void run_games_interruptibly(bool has_evaluator,
                             const std::function<void(const ProgressCallback&)>& work) {
  if (!has_evaluator) return run_interruptibly(work);
  // Only this thread can serve signals. Taking the GIL is slow while another thread wants it.
  using Clock = std::chrono::steady_clock;
  std::exception_ptr raised;
  Clock::time_point due = Clock::now();
  without_gil([&] {
    work([&, caller = std::this_thread::get_id()](std::uint64_t, std::uint64_t) {
      if (std::this_thread::get_id() != caller || Clock::now() < due) return true;
      const GilAcquire gil;
      if (PyErr_CheckSignals() != 0) raised = std::make_exception_ptr(nb::python_error());
      due = Clock::now() + std::chrono::milliseconds(50);
      return !raised;
    });
  });
  if (raised) std::rethrow_exception(raised);
}

}  // namespace hoshi::python
